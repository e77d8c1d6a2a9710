import { distinct } from "../../base/lists";
import { joined } from "../../text/format";
import type { Facts } from "../run/facts";
import { captureCommand, isTest, program } from "./commands";
import type { ChecklistItem, ItemResult } from "./item";
import { logElsewhere } from "./notices";
import { traffic } from "./traffic";

export function checklistOf(facts: Facts): ChecklistItem[] {
  const unread = facts.has.debug || facts.sliceFormat !== undefined ? undefined : unreadLog(facts);
  const calls = unread && !facts.has.traffic ? { ...unread, detail: "They may be in that log." } : traffic(facts);
  return [
    { id: "versions", label: "Versions and platform", ...versions(facts) },
    { id: "config", label: "Configuration", ...configuration(facts) },
    { id: "log", label: "The whole debug log", ...(unread ?? wholeLog(facts)) },
    { id: "traffic", label: "Requests and responses", ...calls },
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
    { id: "direct", label: "Tried another way", ...anotherWay(facts) },
  ];
}

function versions(facts: Facts): ItemResult {
  const { tool, providers, platform } = facts;
  const unversioned = distinct(providers.filter((it) => it.version === null).map((it) => it.name));
  const s = unversioned.length > 1 ? "s" : "";
  const missing = distinct([
    tool?.version ? undefined : "the version of Terraform or OpenTofu",
    providers.length > 0 ? undefined : "the providers' versions",
    unversioned.length > 0 ? `the version${s} of the ${joined(unversioned)} provider${s}` : undefined,
    platform ? undefined : "the platform",
  ]);
  if (missing.length === 0)
    return { state: "present", detail: "All are known. Check whether the latest release still has the bug." };
  const state = tool?.version || providers.some((it) => it.version) ? "partial" : "missing";
  // An acceptance test runs the provider from its source, so no command of Terraform's knows its version.
  const command = `${program(facts)} version${facts.goTest ? "; git describe --tags --always" : ""}`;
  return { state, detail: `Please give ${missing.join(", and ")}.`, command };
}

function configuration(facts: Facts): ItemResult {
  if (facts.has.config) return { state: "present", detail: "Resource blocks are among the inputs." };
  const wanted = isTest(facts) ? "the test and its configuration" : "the smallest configuration that shows the problem";
  return { state: "missing", detail: `Please add ${wanted}.` };
}

function unreadLog(facts: Facts): ItemResult | undefined {
  const notice = logElsewhere(facts);
  return notice && { state: "partial", detail: notice.message, ...(notice.id === "linked-log" && { linked: true }) };
}

function wholeLog(facts: Facts): ItemResult {
  const { has, sliceFormat } = facts;
  const command = captureCommand(facts);
  if (sliceFormat !== undefined)
    return { state: "partial", detail: "This is a slice. If it is not enough, please share the whole log." };
  if (!has.debug) return { state: "missing", detail: "Please attach the log of a run with TF_LOG=DEBUG.", command };
  // An acceptance test logs the provider alone.
  const [cutStart, cutEnd] = facts.goTest ? [false, false] : [has.cutStart, has.cutEnd];
  const cuts = distinct([cutStart ? "its version line" : undefined, cutEnd ? "its end" : undefined]);
  if (cuts.length === 0)
    return {
      state: "present",
      detail: facts.goTest ? "The test's log is there." : "It runs from the version line to the end.",
    };
  const linked = facts.links.length > 0 ? unreadLog({ ...facts, unreadDebugLines: 0 }) : undefined;
  const lacks = `The log lacks ${joined(cuts)}.`;
  return linked
    ? { ...linked, detail: `${lacks} ${linked.detail}` }
    : { state: "partial", detail: `${lacks} Please attach all of it.`, command };
}

function planOrError(facts: Facts): ItemResult {
  const { has } = facts;
  if (has.plan && !has.planValues) {
    const detail = "The plan of -json has no attribute values. Please add what show -json gives, or the plan as text.";
    const tool = program(facts);
    const command = `${tool} plan -out=tfplan && ${tool} show -json tfplan > plan.json`;
    return { state: "partial", detail, command };
  }
  if (has.plan) {
    if (has.error) return { state: "present", detail: "The plan and the error are there." };
    if (isTest(facts)) return { state: "present", detail: "The test's plan is there." };
    if (has.apply) return { state: "present", detail: "The plan and its apply are there." };
    const detail = "The plan is there. If the diff returns, please add the apply and the plan after it.";
    return { state: "present", detail };
  }
  // An acceptance test prints a plan only if that is why it fails.
  if (facts.goTest) {
    return has.error || facts.outcome === "failed"
      ? { state: "present", detail: "The test's failure is there." }
      : { state: "missing", detail: "Please add what the failing test prints.", command: captureCommand(facts) };
  }
  const command = `${program(facts)} ${isTest(facts) ? "test -verbose" : "plan"} -no-color > plan.txt`;
  if (has.error) {
    const detail =
      "The error is there, but not the plan, with which more rules could run. Please add its output as text, as far as it gets.";
    return { state: "partial", detail, command };
  }
  const why = isTest(facts) ? "A test prints it only with -verbose." : "A TF_LOG_PATH file does not hold it.";
  return { state: "missing", detail: `Please add the plan's output as text. ${why}`, command };
}

function anotherWay(facts: Facts): ItemResult {
  const question = "Does the same call work directly against the API";
  if (isTest(facts))
    return { state: "ask", detail: `${question}, and does the test fail each time, and when run alone?` };
  const detail = `${question}, and does a second or serial apply cure it?`;
  return { state: "ask", detail, command: `${program(facts)} apply -parallelism=1` };
}
