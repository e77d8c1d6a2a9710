import type { Place } from "../source/source";

export interface ConfiguredAttribute {
  name: string;
  /** The expression as written; "" for a block. */
  expression: string;
  children: ConfiguredAttribute[];
  place: Place;
}

export interface ConfiguredResource {
  /** `type.name` or `data.type.name`: a file does not tell its module or its instances. */
  address: string;
  place: Place;
  attributes: ConfiguredAttribute[];
}
