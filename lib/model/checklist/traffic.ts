import { groupBy } from "../../base/group";
import { distinct } from "../../base/lists";
import { debugSwitchOf, isOffline } from "../../packs/providers";
import { counted, joined } from "../../text/format";
import type { Facts } from "../run/facts";
import type { BodyGap } from "./body-gaps";
import { captureCommand } from "./commands";
import type { ItemResult } from "./item";

const GAP_WORDS: Record<BodyGap["state"], string> = {
  cut: "cut",
  shortened: "shortened",
  damaged: "damaged",
  masked: "masked",
  unlogged: "not logged",
};

/** Clients that go-openapi generated log their calls with this. */
const COMMON_SWITCH = "SWAGGER_DEBUG=1";

/** Whether the calls are there with their bodies, and else how to get them. */
export function traffic(facts: Facts): ItemResult {
  const { has, bodyGaps, packs } = facts;
  const silent = silentProviders(facts);
  if (has.traffic && silent.length === 0 && bodyGaps.length === 0)
    return { state: "present", detail: "Calls are logged with their bodies." };
  const state = has.traffic ? "partial" : "missing";
  const lacking = distinct([...silent, ...bodyGaps.map(({ provider }) => provider)]);
  const switches = lacking.map((name) => ({ name, ...debugSwitchOf(name, packs) }));
  const notes = switches.flatMap(({ name, setting, note }) => [
    setting && `Set ${setting} in the ${name} provider's block.`,
    note,
  ]);
  const say = (...sentences: (string | false | undefined)[]): string => sentences.filter(Boolean).join(" ");

  if (facts.sliceFormat !== undefined && !has.traffic) return { state, detail: "The slice holds no calls." };
  if (!has.debug && !has.traffic)
    return { state, detail: say("Please capture the calls in a debug log.", ...notes), command: captureCommand(facts) };

  const what = say(
    silent.length > 0 ? `${joined(silent)} logged no calls.` : !has.traffic && "No calls are logged.",
    ...describeGaps(bodyGaps),
  );
  if (switches.some(({ variables, setting }) => variables ?? setting)) {
    const detail = say(what, "Please run again with the provider's own debug switch.", ...notes);
    return { state, detail, command: captureCommand(facts) };
  }
  const isUnexplained = (name: string | undefined): boolean => !debugSwitchOf(name, packs);
  const mayLogMore =
    silent.some(isUnexplained) ||
    bodyGaps.some(({ state, provider }) => state === "unlogged" && isUnexplained(provider)) ||
    (!has.traffic && facts.providers.length === 0);
  if (!mayLogMore) return { state, detail: say(what, ...notes) };
  const advice = `Some providers log more only ${has.trace ? "" : "at TRACE or "}with a switch of their own, and some never do.`;
  return {
    state,
    detail: say(what, advice, ...notes),
    command: captureCommand(facts, "TRACE", silent.length > 0 ? [COMMON_SWITCH] : []),
  };
}

function describeGaps(gaps: readonly BodyGap[]): string[] {
  return Array.from(
    groupBy(gaps, ({ provider }) => provider ?? ""),
    ([provider, own]) => {
      const counts = own.map(({ count, state }) => `${counted(count, "body is", "bodies are")} ${GAP_WORDS[state]}`);
      return `${provider ? `Of ${provider}'s calls, ` : ""}${joined(counts)}.`;
    },
  );
}

function silentProviders({ providers, providersWithTraffic, has, sliceFormat, packs }: Facts): string[] {
  // A slice leaves out the calls of other resources. A pasted dump or a test's log does not say who wrote it.
  if (sliceFormat !== undefined || (has.traffic && providersWithTraffic.length === 0)) return [];
  const names = distinct(providers.map((it) => it.name));
  return names.filter((name) => !isOffline(name, packs) && !providersWithTraffic.includes(name));
}
