import { writeFileSync } from "node:fs";
import { RULES } from "../lib/rules/all";
import { rulesManual } from "../lib/rules/manual";

writeFileSync(new URL("../docs/rules.md", import.meta.url), rulesManual(RULES));
