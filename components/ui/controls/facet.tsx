import type { ReactNode } from "react";
import { formatCount } from "../../../lib/text/format";
import type { Facet as FacetData } from "../../../lib/views/lists/facets";
import { cx } from "../cx";
import { Input, Select } from "./fields";

interface FacetProps {
  /** Such as "Host". */
  label: string;
  facet: FacetData;
  value: string;
  onChange(value: string): void;
  /** The filter takes part of a value too, so a list that is too long gives way to a text field. */
  typable?: boolean;
}

/** A filter on one of the values that occur. With none to choose from, it is not shown. */
export function Facet({ label, facet, value, onChange, typable }: FacetProps): ReactNode {
  if (facet.values.length === 0 && value === "") return null;
  if (typable && facet.more > 0) {
    return (
      <Input label={label} placeholder={`${label} contains…`} value={value} onChange={onChange} className="w-44" />
    );
  }
  const known = facet.values.map((it) => ({
    value: it.value,
    label: it.count === undefined ? it.value : `${it.value} (${formatCount(it.count)})`,
  }));
  const unlisted = value === "" || known.some((it) => it.value === value) ? [] : [{ value, label: value }];
  return (
    <Select
      label={label}
      value={value}
      onChange={onChange}
      options={[{ value: "", label: `Any ${label.toLowerCase()}` }, ...unlisted, ...known]}
      className={cx(value === "" ? "w-29" : "max-w-64 *:border-accent *:font-medium *:text-accent")}
    />
  );
}
