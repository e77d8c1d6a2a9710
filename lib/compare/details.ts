import { groupBy } from "../base/group";
import type { Place } from "../source/source";
import type { Detail } from "./comparison";

const MOST_PLACES = 5;

/** One detail for each field, however many calls or changes differ in it. */
export function mergeDetails(details: readonly Detail[]): Detail[] {
  const groups = groupBy(details, ({ part, name }) => `${part} ${name}`);
  return Array.from(groups.values(), (alike) => ({ ...alike[0], count: alike.length }));
}

export function firstPlaces(places: readonly (Place | undefined)[]): Place[] {
  return places
    .filter((place) => place !== undefined)
    .slice(0, MOST_PLACES)
    .map(({ input, lines }) => ({ input, lines }));
}
