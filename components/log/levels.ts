import type { LineLevel } from "../../lib/views/log/log-lines";

interface LevelLook {
  name: string;
  /** Stands in the gutter, so that the level does not rest on colour. */
  letter: string;
  ink: string;
  text: string;
}

export const LEVELS: Record<LineLevel, LevelLook> = {
  trace: { name: "Trace", letter: "T", ink: "text-muted", text: "text-muted" },
  debug: { name: "Debug", letter: "D", ink: "text-muted", text: "" },
  info: { name: "Info", letter: "I", ink: "text-accent", text: "" },
  warn: { name: "Warn", letter: "W", ink: "font-bold text-warning", text: "text-warning" },
  error: { name: "Error", letter: "E", ink: "font-bold text-danger", text: "text-danger" },
  output: { name: "Output", letter: "›", ink: "text-success", text: "" },
};
