// A reproduction is generated from the redacted plan, never from the reporter's code: once redacted, "x-${var.y}"
// no longer equals the stand-in that the API answers with.
import { Problem } from "../../base/errors";
import { groupBy } from "../../base/group";
import type { Pack } from "../../packs/pack";
import type { RecordedCall } from "../calls";
import { type Change, changeOf, type PlanOutcome } from "../changes";
import { isOutsidePath, usesHost } from "../hazards";
import { addressOf, configText, nameOfSource, type Project, REPRO_FILES, type Resource, stateText } from "../project";
import { at, entriesOf, leavesOf, mapTexts, printValue, textOf, type Value } from "../value";
import { literalsOf } from "./arguments";
import { gapsOf } from "./gaps";
import { providersOf } from "./providers";
import { outcomeText, readmeText } from "./readme";
import type { Instance, SavedPlan } from "./saved-plan";

/** What the log adds to the plan. All of it is redacted. */
export interface Evidence {
  /** By provider. */
  versions: ReadonlyMap<string, string | null>;
  calls: readonly RecordedCall[];
  /** Whether an input other than the plan's JSON holds the plan. */
  showsDiff: boolean;
  /** The resources of the warnings and errors among the findings. */
  cited: readonly string[];
  errors: readonly { summary: string; detail: string; address: string | undefined }[];
  crashes: readonly string[];
  packs?: readonly Pack[];
}

export interface ReproFacts {
  /** Their addresses in the log. */
  resources: string[];
  /** How the reporter's plan went, as the end of a sentence. */
  outcome: string;
  /** What the log lacks. With any, a replay will probably fail. */
  missing: string[];
  /** Where it differs from the reporter's project. */
  caveats: string[];
}

export interface Reproduction {
  facts: ReproFacts;
  files: { name: string; text: string }[];
}

const TAINTING_REASON = /^replace_(?:because_tainted|by_request|by_triggers)$/;

/** `isChosen` stands in for the choice that is otherwise made from the findings and the plan. */
export function buildReproduction(
  plan: SavedPlan,
  evidence: Evidence,
  isChosen?: (address: string) => boolean,
): Reproduction {
  const wanted = isChosen
    ? plan.instances.filter(({ address }) => isChosen(address))
    : instancesOfInterest(plan, evidence);
  const providerOf = ({ providerKey }: Instance): string => nameOfSource(plan.providers.get(providerKey)?.source ?? "");
  const instances = wanted.filter((it) => !usesHost(it, providerOf(it)));
  if (instances.length === 0)
    throw new Problem("empty", `There is nothing to reproduce: ${whyNone(wanted, isChosen !== undefined)}.`);

  const { providers, references, omitted } = providersOf(plan, instances, evidence.versions);
  const names = flatNames(instances);
  const parts = instances.map((it, index) =>
    partOf(it, { name: names[index], provider: providerOf(it), alias: references.get(it.providerKey)?.alias }),
  );
  const project: Project = { providers, resources: parts.map(({ resource }) => resource) };
  const addresses = instances.map(({ address }) => address);
  const expected = expectedOf(
    plan,
    evidence,
    instances,
    parts.flatMap(({ change }) => change ?? []),
  );

  const read = instances.filter(({ stored, mode, change }) => stored || mode === "data" || change?.importing);
  const byProvider = Array.from(
    groupBy(read, providerOf),
    ([name, own]) => [name, own.map(({ address }) => address)] as const,
  );
  const missing = gapsOf(new Map(byProvider), evidence.calls, evidence.packs);
  if (plan.isErrored && expected.errors.length + expected.crashes.length === 0) {
    missing.push("The plan failed, but the inputs do not show why for these resources. Add the console's output.");
  }
  const caveats = [
    ...listed(
      "Left out, since they run programs or use files",
      wanted.filter((it) => !instances.includes(it)).map(({ address }) => address),
    ),
    ...listed(
      "Provider settings that are left out, since they use the reporter's machine or the plan lacks their values",
      omitted,
    ),
    ...listed(
      "Known only after an apply, so their changes are not reproduced",
      parts.flatMap(({ unknown }) => unknown),
    ),
    ...(!plan.isErrored && evidence.errors.length > 0
      ? ["The log's errors did not come from this plan, and a replay only plans."]
      : []),
    ...(expected.changes.length > 0 && !evidence.showsDiff
      ? ["Only a replay will show the diff. To have it diagnosed without one, add the plan's console output."]
      : []),
  ];
  const pairs = project.resources.map((resource, index): [string, string] => [addressOf(resource), addresses[index]]);
  const files = [
    { name: REPRO_FILES.readme, text: readmeText(project, expected, pairs, [...missing, ...caveats]) },
    { name: REPRO_FILES.config, text: configText(project) },
    { name: REPRO_FILES.state, text: stateText(project) },
    { name: REPRO_FILES.expected, text: `${printValue(expected)}\n` },
  ];
  return { files, facts: { resources: addresses, outcome: outcomeText(expected), missing, caveats } };
}

/** Those at which planning failed; else those that findings cite, if one of them changes; else those that change. */
function instancesOfInterest({ instances, isErrored }: SavedPlan, { cited, errors }: Evidence): Instance[] {
  const named = (addresses: readonly (string | undefined)[]): Instance[] =>
    instances.filter(({ address }) => addresses.includes(address));
  const changing = instances.filter(({ address, change }) => changeOf(address, change));
  const choices = isErrored
    ? [named(errors.map(({ address }) => address)), named(cited), instances.filter(({ change }) => !change)]
    : [changing.some(({ address }) => cited.includes(address)) ? named(cited) : changing, named(cited)];
  return choices.find((choice) => choice.length > 0) ?? [];
}

function whyNone(wanted: readonly Instance[], wasChosen: boolean): string {
  if (wanted.length > 0) return "the resources in question run programs or use files, which a replay does not allow";
  return wasChosen
    ? "the plan has none of the chosen resources"
    : "the plan changes nothing, and no finding names one of its resources";
}

/** `module.site["eu"].x_thing.main[0]` becomes `site_eu_main_0`. */
function flatNames(instances: readonly Instance[]): string[] {
  const taken = new Set<string>();
  return instances.map(({ address, mode, type }) => {
    const typeAt = address.lastIndexOf(addressOf({ mode, type, name: "" }));
    const path =
      address.slice(0, typeAt).replace(/(^|\.)module\./g, "$1") +
      address.slice(typeAt).replace(/^(?:data\.)?[^.]*\./, "");
    const stem = (path.match(/[\w-]+/g) ?? []).join("_").replace(/^(?![a-z_])/i, "_");
    let name = stem;
    for (let copy = 2; taken.has(addressOf({ mode, type, name })); copy++) name = `${stem}_${copy}`;
    taken.add(addressOf({ mode, type, name }));
    return name;
  });
}

interface Part {
  resource: Resource;
  change: Change | undefined;
  unknown: string[];
}

function partOf(instance: Instance, place: Pick<Resource, "name" | "provider" | "alias">): Part {
  const { mode, type, stored, expressions, schemaVersion } = instance;
  const { arguments: literals, ignored, unknown } = literalsOf(instance);
  const address = addressOf({ mode, type, name: place.name });
  const change = changeOf(address, withLocalPaths(instance.change ?? null));
  const importId = at(instance.change, "importing", "id");
  const resource: Resource = {
    ...place,
    mode,
    type,
    arguments: expressions && change?.action !== "delete" ? withLocalPaths(literals) : undefined,
    ignored,
    importId: importId === undefined ? undefined : textOf(importId),
    stored:
      stored && importId === undefined
        ? {
            schemaVersion,
            attributes: withLocalPaths(stored.values),
            sensitive: sensitivePaths(stored.marks, expressions),
            isTainted: TAINTING_REASON.test(instance.reason),
          }
        : undefined,
  };
  const lost = change?.attributes.filter(({ name }) => unknown.includes(name)) ?? [];
  return {
    resource,
    change: change && reproducible(change, unknown),
    unknown: lost.map(({ name }) => `${instance.address}.${name}`),
  };
}

function withLocalPaths<Kind extends Value>(value: Kind): Kind {
  return mapTexts(value, (text, key) =>
    isOutsidePath(text, key) ? `./${text.replace(/^.*[/\\]|^\.\.$/g, "")}` : text,
  );
}

/**
 * As the state spells them. A mark that came by way of a reference is left out: a literal lacks it, and Terraform
 * would plan an update to remove it. Those that the provider's schema gives, it puts back by itself.
 */
function sensitivePaths(marks: Value | undefined, expressions: Value | undefined): Value[] {
  const isReferred = (name: string): boolean =>
    leavesOf(at(expressions, name)).some(({ keys }) => keys.at(-1) === "references");
  return entriesOf(marks).flatMap(([name, mark]) =>
    mark === true && !isReferred(name) ? [[{ type: "get_attr", value: name }]] : [],
  );
}

/** Without what unknown arguments cause. A data source is read during the replay's plan, so it is no change there. */
function reproducible(change: Change, unknown: readonly string[]): Change | undefined {
  if (change.action === "read") return undefined;
  const attributes = change.attributes.filter(({ name }) => !unknown.includes(name));
  const isCaused =
    attributes.length === change.attributes.length ||
    attributes.some(({ before, after }) => before === undefined || after !== undefined);
  return isCaused ? { ...change, attributes } : undefined;
}

function expectedOf(
  { isErrored }: SavedPlan,
  evidence: Evidence,
  instances: readonly Instance[],
  changes: Change[],
): PlanOutcome {
  if (!isErrored) return { changes, errors: [], crashes: [] };
  const errors = evidence.errors.filter(
    ({ address }) => address === undefined || instances.some((it) => it.address === address),
  );
  return {
    changes,
    errors: errors.map(({ summary, detail }) => ({ summary, detail })),
    crashes: [...evidence.crashes],
  };
}

function listed(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${title}: ${[...new Set(items)].join(", ")}.`] : [];
}
