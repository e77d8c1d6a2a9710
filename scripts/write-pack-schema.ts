import { writeFileSync } from "node:fs";
import { toJsonSchema } from "@valibot/to-json-schema";
import { PACK_SCHEMA } from "../lib/packs/schema";

const schema = `${JSON.stringify(toJsonSchema(PACK_SCHEMA), null, 2)}\n`;
writeFileSync(new URL("../public/pack.schema.json", import.meta.url), schema);
