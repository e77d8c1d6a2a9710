// Files that must never become an input, since an input is exported. Each is told by its first characters.

const SETTINGS_START =
  /^\s*\{\s*(?:"(?:format|notice)"\s*:\s*(?:\d+|"[^"]*")\s*,\s*)*(?:"tfsift"\s*:\s*"settings"|"profile"\s*:\s*"(?:credentials|standard|strict)"|"kinds"\s*:\s*\{|"(?:decisions|placeholders)"\s*:\s*\[|"format"\s*:\s*\d+\s*\}\s*$)/;
/** It tells settings with a misspelt field too, which are then refused. */
const DECISION = /^\s*\{\s*"format"\s*:\s*\d+\s*,[^{}]*\{\s*"action"\s*:\s*"(?:remove|keep)/;
const TERRAFORM_JSON = /^\s*\{\s*"format_version"\s*:[^{}[\]]*"(\w+)"\s*:\s*[{[]/;

export function isSettingsText(text: string): boolean {
  const start = text.slice(0, 1000);
  return SETTINGS_START.test(start) || DECISION.test(start);
}

export function isStateText(text: string): boolean {
  const start = text.slice(0, 1000);
  return /^\s*\{\s*"version"\s*:\s*\d/.test(start) && /"serial"\s*:/.test(start) && /"lineage"\s*:/.test(start);
}

/** Which of Terraform's commands printed this JSON: `show -json` of a plan or of the state, or `providers schema`. */
export function terraformJsonKind(text: string): "plan" | "state" | "schema" | undefined {
  const firstGroup = TERRAFORM_JSON.exec(text.slice(0, 1000))?.[1];
  if (firstGroup === undefined) return undefined;
  return firstGroup === "provider_schemas" ? "schema" : firstGroup === "values" ? "state" : "plan";
}
