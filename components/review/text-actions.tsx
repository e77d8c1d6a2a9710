import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";

import { removeShown } from "../store/decide";
import { showDialog } from "../store/dialogs";
import { notify } from "../store/notices";
import { useRoute } from "../store/route";
import { Button } from "../ui/controls/button";
import { useShortcuts } from "../ui/shortcuts";
import { Kbd } from "../ui/text/badge";
import { LookUpResult } from "./look-up-result";

const GAP = 6;

type Offer = { anchor: DOMRect } & ({ selected: string } | { placeholder: string; revealed: boolean });

/** In every view: offers to redact a selection, and to reveal a placeholder that was clicked. */
export function TextActions(): ReactNode {
  const [offer, setOffer] = useState<Offer>();
  useEffect(() => listen(setOffer), []);
  useShortcuts("Anywhere", [
    {
      keys: ["x"],
      description: "Redact the selected text everywhere",
      run: () => redact(selectedText()?.selected),
    },
    { keys: ["p"], description: "Look up placeholders, such as those of the chosen row", run: lookUpChosen },
  ]);
  if (!offer) return null;
  return (
    <Floating anchor={offer.anchor}>
      {"selected" in offer ? (
        <Button
          variant="quiet"
          icon={EyeOff}
          className="text-ink"
          onPointerDown={(event) => event.preventDefault()}
          onClick={() => redact(offer.selected)}
        >
          Redact everywhere <Kbd>x</Kbd>
        </Button>
      ) : offer.revealed ? (
        <div role="status" className="max-h-64 overflow-auto px-3 py-2">
          <LookUpResult text={offer.placeholder} />
        </div>
      ) : (
        <Button variant="quiet" icon={Eye} className="text-ink" onClick={() => setOffer({ ...offer, revealed: true })}>
          Show the original <Kbd>p</Kbd>
        </Button>
      )}
    </Floating>
  );
}

function listen(setOffer: (next: Offer | undefined | ((last?: Offer) => Offer | undefined)) => void): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const isOutside = ({ target }: Event): boolean =>
    !(target instanceof Element && target.closest("[data-text-actions]"));
  const hide = (event: Event): void => {
    if (isOutside(event)) setOffer(undefined);
  };

  function onClick(event: MouseEvent): void {
    if (!isOutside(event)) return;
    const element =
      event.target instanceof Element ? event.target.closest<HTMLElement>("main [data-placeholder]") : null;
    const placeholder = element?.dataset.placeholder;
    setOffer(
      selectedText() ??
        (placeholder ? { anchor: element.getBoundingClientRect(), placeholder, revealed: false } : undefined),
    );
  }

  document.addEventListener(
    "selectionchange",
    () => setOffer((last) => selectedText() ?? (last && "placeholder" in last ? last : undefined)),
    options,
  );
  addEventListener("click", onClick, options);
  addEventListener("scroll", hide, options);
  addEventListener("keydown", (event) => event.key === "Escape" && setOffer(undefined), options);
  const unsubscribe = useRoute.subscribe((route, before) => route.view !== before.view && setOffer(undefined));
  return () => {
    listening.abort();
    unsubscribe();
  };
}

function selectedText(): { anchor: DOMRect; selected: string } | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const ends = [selection.anchorNode, selection.focusNode];
  if (!ends.some((node) => node?.parentElement?.closest("main [data-log-text]"))) return undefined;
  const selected = selection.toString();
  return selected.trim() ? { anchor: selection.getRangeAt(0).getBoundingClientRect(), selected } : undefined;
}

function redact(selected = ""): void {
  getSelection()?.removeAllRanges();
  if (selected) removeShown(selected);
  else notify("First select some text of the log.");
}

/** Starts from the placeholders of the row that the keyboard or the last click is on. */
function lookUpChosen(): void {
  const row = document.getElementById(document.activeElement?.getAttribute("aria-activedescendant") ?? "");
  const scope = row ?? getSelection()?.anchorNode?.parentElement?.closest("[data-log-text]");
  const found = [...(scope?.querySelectorAll<HTMLElement>("[data-placeholder]") ?? [])];
  showDialog({ name: "look-up", text: found.map((element) => element.dataset.placeholder).join(" ") });
}

/** Above the anchor if there is room, and always inside the window. */
function Floating({ anchor, children }: { anchor: DOMRect; children: ReactNode }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const place = (): void => {
      const above = anchor.top - element.offsetHeight - GAP;
      element.style.top = `${above >= GAP ? above : anchor.bottom + GAP}px`;
      element.style.left = `${Math.max(Math.min(anchor.left, innerWidth - element.offsetWidth - GAP), GAP)}px`;
    };
    const observer = new ResizeObserver(place);
    observer.observe(element);
    place();
    return () => observer.disconnect();
  }, [anchor]);
  return (
    <div
      ref={box}
      data-text-actions
      className="fixed z-30 flex w-max max-w-[min(32rem,calc(100vw-0.75rem))] select-none flex-col rounded-lg border bg-raised shadow-pop has-[[role=status]]:select-text"
    >
      {children}
    </div>
  );
}
