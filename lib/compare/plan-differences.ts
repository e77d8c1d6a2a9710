import { groupBy } from "../base/group";
import { distinct } from "../base/lists";
import { isWrite } from "../model/progress/steps";
import { withoutKeys } from "../parse/plan/address";
import { type Attribute, attributesOf } from "../parse/plan/attributes";
import type { Action } from "../parse/plan/plan";
import { canonical, isNull, showValue } from "../parse/plan/value";
import type { Place } from "../source/source";
import { align, lastOfEach } from "./align";
import { type Both, both, type Detail, type PlanDifference, type Side } from "./comparison";
import { firstPlaces, mergeDetails } from "./details";
import type { Blanks } from "./values/blanks";

interface Planned {
  address: string;
  action: Action;
  place: Place;
  /** Those that change. Undefined where the input does not show them all. */
  attributes: Attribute[] | undefined;
}

export function hasPlan({ runs }: Side): boolean {
  return runs.some(({ plans }) => plans.length > 0);
}

/** What the plans change, or else what the applies wrote. */
export function planDifferences(sides: Both<Side>, blanks: Blanks): PlanDifference[] {
  const applies = ({ runs }: Side): boolean => runs.some(({ phases }) => phases.some(({ name }) => name === "apply"));
  const [good, bad] = [sides.good, sides.bad];
  const read = hasPlan(good) && hasPlan(bad) ? plannedBy : applies(good) && applies(bad) ? appliedBy : undefined;
  if (!read) return [];

  const address = (it: Planned): string => blanks.text(it.address);
  const edits = ({ attributes }: Planned): string => `${attributes?.map((it) => blanks.text(editOf(it))).sort()}`;
  const { pairs, ...left } = align(
    both((side) => lastOfEach(read(sides[side]), (it) => `${it.address} ${it.action} ${edits(it)}`)),
    [(it) => `${address(it)} ${it.action} ${edits(it)}`, (it) => `${address(it)} ${it.action}`, address],
  );
  const all: Both<Planned | undefined>[] = [
    ...left.bad.map((it) => ({ good: undefined, bad: it })),
    ...pairs,
    ...left.good.map((it) => ({ good: it, bad: undefined })),
  ];
  const found = all
    .map((pair) => ({ ...pair, address: (pair.bad ?? pair.good)?.address ?? "", details: detailsOf(pair, blanks) }))
    .filter((it) => it.good?.action !== it.bad?.action || it.details.length > 0);
  const groups = groupBy(found, (it) => `${withoutKeys(it.address)} ${it.good?.action} ${it.bad?.action}`);
  return Array.from(groups.values(), (group) => ({
    kind: "plan",
    change: !group[0].good ? "added" : group[0].bad ? "changed" : "removed",
    block: withoutKeys(group[0].address),
    ...both((side) => group[0][side]?.action),
    resources: distinct(group.map((it) => it.address)),
    details: mergeDetails(group.flatMap(({ details }) => details)),
    places: both((side) => firstPlaces(group[0][side] ? group.map((it) => it[side]?.place) : [endOfPlan(sides[side])])),
  }));
}

function plannedBy({ runs }: Side): Planned[] {
  const changes = runs.flatMap(({ plans }) => plans.flatMap((plan) => plan.changes));
  const isEdit = ({ changed, before, after }: Attribute): boolean => changed && !(isNull(before) && isNull(after));
  return changes.map((change) => {
    const { address, action, place, detail } = change;
    return { address, action, place, attributes: detail === "whole" ? attributesOf(change).filter(isEdit) : undefined };
  });
}

function appliedBy({ runs }: Side): Planned[] {
  const steps = runs.flatMap((run) => run.steps.filter(isWrite));
  return steps.map(({ address, kind, place: { input, lines } }) => ({
    address,
    action: kind as Action,
    place: { input, lines: [lines[0], lines[0]] },
    attributes: undefined,
  }));
}

/** Its totals, or the line which says that nothing changes. */
function endOfPlan({ runs }: Side): Place | undefined {
  const place = runs.flatMap(({ plans }) => plans).at(-1)?.place;
  return place && { input: place.input, lines: [place.lines[1], place.lines[1]] };
}

function editOf({ name, before, after, forces }: Attribute): string {
  return [name, before && canonical(before, true), after && canonical(after, true), forces].join(" ");
}

/** Of a change that only one side has, the attributes are shown too, unless the whole object comes or goes. */
function detailsOf(pair: Both<Planned | undefined>, blanks: Blanks): Detail[] {
  const given = [pair.good, pair.bad].filter((it) => it !== undefined);
  if (given.some(({ attributes }) => !attributes)) return [];
  const isAlike = pair.good?.action === pair.bad?.action;
  if (!isAlike && given.some(({ action }) => action !== "update" && action !== "replace")) return [];
  // A replacement makes every computed attribute unknown.
  const tells = ({ after, forces }: Attribute): boolean => isAlike || forces || after?.kind !== "unknown";
  const { pairs, ...left } = align(
    both((side) => pair[side]?.attributes?.filter(tells) ?? []),
    [(it) => blanks.text(editOf(it)), (it) => blanks.text(it.name)],
  );
  const differing: Both<Attribute | undefined>[] = [
    ...left.bad.map((it) => ({ good: undefined, bad: it })),
    ...pairs.filter(({ good, bad }) => blanks.text(editOf(good)) !== blanks.text(editOf(bad))),
    ...left.good.map((it) => ({ good: it, bad: undefined })),
  ];
  return differing.map((edits) => ({
    part: "plan",
    name: (edits.bad ?? edits.good)?.name ?? "",
    count: 1,
    ...both((side) => edits[side] && spell(edits[side])),
    places: both((side) => {
      const place = pair[side]?.place;
      return place && { input: place.input, lines: edits[side]?.lines ?? place.lines };
    }),
  }));
}

function spell({ before, after, forces }: Attribute): string {
  return `${before ? `${showValue(before)} -> ` : ""}${showValue(after)}${forces ? " # forces replacement" : ""}`;
}
