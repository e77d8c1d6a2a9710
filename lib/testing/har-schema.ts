import Ajv from "ajv";
import draft6 from "ajv/lib/refs/json-schema-draft-06.json";
// @ts-expect-error The package has no types.
import schemas from "har-schema";

const ajv = new Ajv({ allErrors: true, format: "full" }).addMetaSchema(draft6).addSchema(Object.values(schemas));

/** What the published JSON Schema of HAR 1.2 has against a file. */
export function harErrors(har: unknown): string[] {
  ajv.validate("har.json", har);
  return (ajv.errors ?? []).map(({ dataPath, message }) => `${dataPath} ${message}`);
}
