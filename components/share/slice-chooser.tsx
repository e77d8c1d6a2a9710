import { type ReactNode, useState } from "react";
import type { Choice, SliceChoices } from "../../lib/share/slice/choices";
import { formatCount } from "../../lib/text/format";
import { Checkbox, SearchInput } from "../ui/controls/fields";
import { cx } from "../ui/cx";
import { isChosen, useDraft } from "./draft";

/** More than this is found by the filter, not by scrolling. */
const MAX_LISTED = 100;
const FILTER_FROM = 8;

export function SliceChooser({ choices: { findings, resources, providers } }: { choices: SliceChoices }): ReactNode {
  const [search, setSearch] = useState("");
  const total = findings.length + resources.length + providers.length;
  if (total === 0) return <p className="text-muted">This log names no finding, resource or provider to slice by.</p>;
  return (
    <>
      {total >= FILTER_FROM && <SearchInput label="Filter the choices" value={search} onChange={setSearch} />}
      <div className="flex max-h-72 flex-col gap-2 overflow-auto rounded-lg border px-3 py-2">
        <Group group="findings" title="Findings" items={findings} search={search} />
        <Group group="resources" title="Resources" items={resources} search={search} />
        <Group group="providers" title="Providers" items={providers} search={search} />
      </div>
    </>
  );
}

function Group({
  group,
  title,
  items,
  search,
}: {
  group: keyof SliceChoices;
  title: string;
  items: Choice[];
  search: string;
}): ReactNode {
  const chosen = useDraft((draft) => draft.chosen);
  const isTicked = (item: Choice): boolean => isChosen(item, chosen[group]);
  const matching = items.filter((item) => isTicked(item) || item.label.toLowerCase().includes(search.toLowerCase()));
  const listed = matching.filter((item, index) => index < MAX_LISTED || isTicked(item));
  if (items.length === 0) return null;

  function toggle({ anchors }: Choice, on: boolean): void {
    const others = chosen[group].filter((other) => !anchors.includes(other));
    useDraft.setState({ chosen: { ...chosen, [group]: on ? [...others, ...anchors] : others } });
  }

  return (
    <fieldset className="flex min-w-0 flex-col">
      <legend className="font-semibold text-muted text-xs">{title}</legend>
      {listed.map((item) => (
        <Checkbox key={item.anchors[0]} checked={isTicked(item)} onChange={(on) => toggle(item, on)}>
          <span
            title={item.label}
            className={cx("wrap-anywhere line-clamp-2 text-xs", group !== "findings" && "font-mono")}
          >
            {item.label}
          </span>
        </Checkbox>
      ))}
      {listed.length === 0 && <p className="text-muted text-xs">None matches.</p>}
      {listed.length < matching.length && (
        <p className="text-muted text-xs">Filter to find the other {formatCount(matching.length - listed.length)}.</p>
      )}
    </fieldset>
  );
}
