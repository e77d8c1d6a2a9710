/** One thing that maintainers ask for before they can act. */
export interface ChecklistItem {
  id: "versions" | "config" | "log" | "traffic" | "plan" | "steps" | "server" | "direct";
  label: string;
  /** `ask`: no log can tell, only the reporter. */
  state: "present" | "partial" | "missing" | "ask";
  /** What is there, or else what to ask the reporter for, as a sentence. */
  detail: string;
  /** The shell command that gives what is missing. */
  command?: string;
  /** The reporter has given a link that may hold it, so a reply does not ask. */
  linked?: true;
}

export type ItemResult = Omit<ChecklistItem, "id" | "label">;
