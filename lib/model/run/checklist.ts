import { DEBUG_SWITCHES, LOCAL_PROVIDERS } from "./debug-switches";
import type { Facts } from "./facts";
import { distinct } from "./lists";
import { SLICE_FORMAT } from "./slice-marks";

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
}

export interface Notice {
  id: "no-debug" | "nothing-found" | "slice" | "newer-slice" | "development";
  message: string;
  command?: string;
}

type ItemState = Pick<ChecklistItem, "state" | "detail" | "command">;

export function checklistOf(facts: Facts): ChecklistItem[] {
  return [
    { id: "versions", label: "Versions and platform", ...versions(facts) },
    { id: "config", label: "Configuration", ...configuration(facts) },
    { id: "log", label: "The whole debug log", ...wholeLog(facts) },
    { id: "traffic", label: "Requests and responses", ...traffic(facts) },
    { id: "plan", label: "Plan or error", ...planOrError(facts) },
    {
      id: "steps",
      label: "Steps and expectation",
      state: "ask",
      detail: "What did you expect, after which steps, and which version last worked?",
    },
    {
      id: "server",
      label: "Server and set-up",
      state: "ask",
      detail: "Which version or edition is the server, and is a proxy or an unusual kind of credentials involved?",
    },
    {
      id: "direct",
      label: "Tried another way",
      state: "ask",
      detail: "Does the same call work directly against the API, and does a second or serial apply cure it?",
      command: `${program(facts)} apply -parallelism=1`,
    },
  ];
}

export function noticesOf(facts: Facts): Notice[] {
  const { has, sliceFormat } = facts;
  const notices: Notice[] = [];
  const command = captureCommand(facts);
  if (has.log && !has.debug && sliceFormat === undefined) {
    const lacking = has.traffic ? "Terraform's own steps, and any calls that are logged at DEBUG" : "the traffic";
    const message = `This log has no DEBUG lines: it was written at a higher TF_LOG level, which leaves out ${lacking}. Run the command again with TF_LOG=DEBUG.`;
    notices.push({ id: "no-debug", message, command });
  } else if (!has.log && facts.runs === 0 && !has.config) {
    const message =
      "No log, plan or error of Terraform or OpenTofu was found in this text. To capture a log, run the command with TF_LOG=DEBUG.";
    notices.push({ id: "nothing-found", message, command });
  } else if (!has.log && sliceFormat === undefined) {
    const shown = has.traffic ? "only the calls that were pasted with it" : "little of what a provider sent";
    const message = `This is printed output or configuration, with no DEBUG lines, so it shows ${shown}. Run the command again with TF_LOG=DEBUG.`;
    notices.push({ id: "no-debug", message, command });
  }
  if (sliceFormat !== undefined) {
    notices.push({
      id: "slice",
      message: "This is a slice of a log: what does not bear on the chosen resources was left out.",
    });
    if (sliceFormat > SLICE_FORMAT) {
      notices.push({
        id: "newer-slice",
        message: "A newer tfsift made this slice. Update tfsift to be sure of reading all of it.",
      });
    }
  }
  const built = facts.providers.filter((it) => it.development).map((it) => it.name);
  if (built.length > 0) {
    notices.push({
      id: "development",
      message: `A development build of ${built.join(" and ")} was used, so its version does not tell which code ran.`,
    });
  }
  return notices;
}

function versions(facts: Facts): ItemState {
  const { tool, providers, platform } = facts;
  const unversioned = providers
    .filter((it) => it.version === null)
    .map((it) => `the version of the ${it.name} provider`);
  const missing = distinct([
    tool?.version ? undefined : "the version of Terraform or OpenTofu",
    ...(providers.length > 0 ? unversioned : ["the providers' versions"]),
    platform ? undefined : "the platform",
  ]);
  if (missing.length === 0)
    return { state: "present", detail: "All are known. Check whether the latest release still has the bug." };
  const state = tool?.version || providers.some((it) => it.version) ? "partial" : "missing";
  return { state, detail: `Please give ${missing.join(", ")}.`, command: `${program(facts)} version` };
}

function configuration({ has }: Facts): ItemState {
  if (has.config) return { state: "present", detail: "Resource blocks are among the inputs." };
  return { state: "missing", detail: "Please add the smallest configuration that shows the problem." };
}

function wholeLog(facts: Facts): ItemState {
  const { has, sliceFormat } = facts;
  const command = captureCommand(facts);
  if (sliceFormat !== undefined)
    return { state: "partial", detail: "This is a slice. If it is not enough, please share the whole log." };
  if (!has.debug) return { state: "missing", detail: "Please attach the log of a run with TF_LOG=DEBUG.", command };
  const cuts = distinct([has.cutStart ? "its version line" : undefined, has.cutEnd ? "its end" : undefined]);
  if (cuts.length === 0) return { state: "present", detail: "It runs from the version line to the end." };
  return { state: "partial", detail: `The log lacks ${cuts.join(" and ")}. Please attach all of it.`, command };
}

function traffic(facts: Facts): ItemState {
  const { has } = facts;
  const silent = silentProviders(facts);
  if (has.traffic && silent.length === 0 && has.bodies)
    return { state: "present", detail: "Calls are logged with their bodies." };
  const state = has.traffic ? "partial" : "missing";
  const settings = silent.flatMap((name) => {
    const setting = DEBUG_SWITCHES.get(name)?.setting;
    return setting ? [` Set ${setting} in the ${name} provider's block.`] : [];
  });
  const hasSwitch = silent.some((name) => DEBUG_SWITCHES.has(name));
  if (!has.debug)
    return {
      state,
      detail: `Please capture the calls in a debug log.${settings.join("")}`,
      command: captureCommand(facts),
    };
  const who =
    silent.length > 0 ? `${silent.join(" and ")} logged no calls` : `No ${has.traffic ? "bodies" : "calls"} are logged`;
  const advice = hasSwitch
    ? "Please run again with the provider's own debug switch."
    : "Some providers log them only at TRACE or with a switch of their own, and some never do.";
  return {
    state,
    detail: `${who}. ${advice}${settings.join("")}`,
    command: captureCommand(facts, hasSwitch ? "DEBUG" : "TRACE"),
  };
}

function planOrError(facts: Facts): ItemState {
  const { has } = facts;
  if (has.error && has.plan) return { state: "present", detail: "The plan and the error are there." };
  if (has.plan && has.apply) return { state: "present", detail: "The plan and its apply are there." };
  if (has.plan)
    return {
      state: "present",
      detail: "The plan is there. If the diff returns, please add the apply and the plan after it.",
    };
  const command = `${program(facts)} plan -no-color > plan.txt`;
  if (has.error) {
    const detail =
      "The error is there, but not the plan, with which more rules could run. Please add its output as text, as far as it gets.";
    return { state: "partial", detail, command };
  }
  return {
    state: "missing",
    detail: "Please add the plan's output as text. A TF_LOG_PATH file does not hold it.",
    command,
  };
}

function silentProviders({ providers, providersWithTraffic, has }: Facts): string[] {
  // A pasted dump or a test's log does not say who wrote it.
  if (has.traffic && providersWithTraffic.length === 0) return [];
  const names = distinct(providers.map((it) => it.name));
  return names.filter((name) => !LOCAL_PROVIDERS.has(name) && !providersWithTraffic.includes(name));
}

/** The shell command that repeats the run with all the logging that its providers need. */
function captureCommand(facts: Facts, level = "DEBUG"): string {
  const switches = distinct(facts.providers.map(({ name }) => DEBUG_SWITCHES.get(name)?.variable));
  const command = ["apply", "destroy"].find((it) => facts.commands.includes(it)) ?? "plan";
  return [`TF_LOG=${level}`, ...switches, program(facts), command, "-no-color 2>&1 | tee debug.log"].join(" ");
}

function program({ tool }: Facts): string {
  return tool?.name === "opentofu" ? "tofu" : "terraform";
}
