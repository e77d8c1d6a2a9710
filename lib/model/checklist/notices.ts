import { counted, joined } from "../../text/format";
import { SLICE_FORMAT } from "../progress/slice-marks";
import type { Facts } from "../run/facts";
import { captureCommand } from "./commands";

/** What to know of the inputs before anything else. */
export interface Notice {
  id: "no-debug" | "unread-debug" | "linked-log" | "nothing-found" | "slice" | "newer-slice" | "development";
  message: string;
  command?: string;
}

export function noticesOf(facts: Facts): Notice[] {
  const { has, sliceFormat } = facts;
  const notices: Notice[] = [];
  if (sliceFormat !== undefined) {
    const message = "This is a slice of a log: what does not bear on the chosen resources was left out.";
    notices.push({ id: "slice", message });
    if (sliceFormat > SLICE_FORMAT) {
      const message = "A newer tfsift made this slice. Update tfsift to be sure of reading all of it.";
      notices.push({ id: "newer-slice", message });
    }
  } else if (!has.debug) notices.push(withoutDebug(facts));
  const built = facts.providers.filter((it) => it.development).map((it) => it.name);
  if (built.length > 0) {
    const message = `A development build of ${joined(built)} was used, so its version does not tell which code ran.`;
    notices.push({ id: "development", message });
  }
  return notices;
}

/** The debug log exists, though it was not read: asking for one would be wrong. */
export function logElsewhere({ unreadDebugLines, links }: Facts): Notice | undefined {
  if (unreadDebugLines > 0) {
    const lines = counted(unreadDebugLines, "line looks", "lines look");
    const message = `${lines} like debug output, in a form that could not be read. Please give the log as Terraform wrote it, such as the file that TF_LOG_PATH names.`;
    return { id: "unread-debug", message };
  }
  if (links.length === 0) return undefined;
  const places = joined(links.map(({ url, line }) => `${url} (line ${line})`));
  const message = `The text links to what may be its log: ${places}. tfsift opens no link, so download it and add it.`;
  return { id: "linked-log", message };
}

function withoutDebug(facts: Facts): Notice {
  const { has } = facts;
  const elsewhere = logElsewhere(facts);
  if (elsewhere) return elsewhere;
  const command = captureCommand(facts);
  if (has.log) {
    const lacking = has.traffic ? "Terraform's own steps, and any calls that are logged at DEBUG" : "the traffic";
    const message = `This log has no DEBUG lines: it was written at a higher TF_LOG level, which leaves out ${lacking}. Run the command again with TF_LOG=DEBUG.`;
    return { id: "no-debug", message, command };
  }
  if (facts.runs === 0 && !has.config) {
    const message =
      "No log, plan or error of Terraform or OpenTofu was found in this text. To capture a log, run the command with TF_LOG=DEBUG.";
    return { id: "nothing-found", message, command };
  }
  const shown = has.traffic ? "only the calls that were pasted with it" : "little of what a provider sent";
  const message = `This is printed output or configuration, with no DEBUG lines, so it shows ${shown}. Run the command again with TF_LOG=DEBUG.`;
  return { id: "no-debug", message, command };
}
