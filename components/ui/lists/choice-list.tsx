import { type HTMLAttributes, type KeyboardEvent, type ReactNode, type Ref, useEffect, useId } from "react";
import { isPhone } from "../layout/phone";
import { rowAfterKey } from "./row-keys";

const PAGE = 10;

interface ChoiceListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf(item: Item): number;
  /** The key of the chosen item, which is scrolled into view. */
  chosen: number | undefined;
  onChoose(item: Item): void;
  /** Enter, or a double click. */
  onOpen?(item: Item): void;
  itemProps(item: Item): HTMLAttributes<HTMLDivElement>;
  children(item: Item): ReactNode;
  className?: string;
  ref?: Ref<HTMLDivElement>;
}

/** A short list whose rows wrap, with one tab stop and the keys of a `VirtualList`. */
export function ChoiceList<Item>(props: ChoiceListProps<Item>): ReactNode {
  const { label, items, keyOf, chosen, onChoose, onOpen } = props;
  const id = useId();
  const position = items.findIndex((item) => keyOf(item) === chosen);
  const chosenId = position < 0 ? undefined : `${id}-${chosen}`;

  useEffect(() => {
    // On a phone the whole page would scroll, away from the overview.
    if (chosenId && !isPhone()) {
      document.getElementById(chosenId)?.scrollIntoView({ block: "nearest" });
    }
  }, [chosenId]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && position >= 0) onOpen?.(items[position]);
    const next = rowAfterKey(event, position, PAGE, items.length);
    if (next === undefined) return;
    event.preventDefault();
    onChoose(items[next]);
  }

  function option(item: Item): HTMLAttributes<HTMLDivElement> {
    return {
      id: `${id}-${keyOf(item)}`,
      role: "option",
      "aria-selected": keyOf(item) === chosen,
      onClick: () => onChoose(item),
      onDoubleClick: () => onOpen?.(item),
      ...props.itemProps(item),
    };
  }

  return (
    <div
      ref={props.ref}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={chosenId}
      onKeyDown={onKeyDown}
      className={props.className}
    >
      {items.map((item) => (
        <div key={keyOf(item)} {...option(item)}>
          {props.children(item)}
        </div>
      ))}
    </div>
  );
}
