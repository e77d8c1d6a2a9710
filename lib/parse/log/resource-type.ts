import type { LogRecord } from "./record";

const MODES = new Map([
  ["tf_resource_type", ""],
  ["tf_data_source_type", "data."],
  ["tf_ephemeral_resource_type", "ephemeral."],
  ["tf_action_type", "action."],
]);

/** The type that a provider's record is about, spelled as by `typeOfAddress`. */
export function resourceTypeOf({ fields }: LogRecord): string | undefined {
  const field = fields.find(({ key }) => key.endsWith("_type") && MODES.has(key));
  return field && MODES.get(field.key) + field.value.text;
}
