import { join, slice } from "../../source/passage";
import type { Line } from "./line";
import { startsAfresh } from "./shapes";
import type { Layer } from "./wrappers/layer";
import { fillsWidth, goesOn, marginLength, type Wrap } from "./wraps";

/** Of a run of full lines, so that a certificate or a table is not held without end. */
const MOST_PIECES = 100;
/** Short lines are common and narrow terminals rare, so below this width a cut must leave something dangling. */
const NARROW = 72;
const LONE_WORD = /^[^\s.=]+$/;
const HOLDS_NOTHING = /^(?:[^\p{L}\d]*|EO[A-Z])$/u;
const WHOLE_SETTING = /^(?:export )?[\w.-]+(?: *= *|: )(?:\w+ )?[^\s&?;,]+$/;
const SETTING = /^(?:export )?[\w.-]+(?: *= *|: )[^=]/;

/**
 * For a wrap that too few lines show. Joining them could spoil an ordinary log, and leaving them apart could leave half
 * a secret. So they stay apart, and their joined text goes along as a field: the policy reads it, and the analysis does not.
 */
export function readBothWays(wrap: Wrap): Layer {
  return (emit) => {
    const held: Line[] = [];

    function release(): void {
      if (held.length > 1) {
        const pieces = held.map(({ passage }) => slice(passage, marginLength(passage.text, wrap)));
        held[0].extra = [{ key: "", value: join(pieces, "") }];
        for (const line of held) line.rejoined = true;
      }
      for (const line of held.splice(0)) emit(line);
    }

    return {
      add(line: Line): void {
        const { text } = line.passage;
        const previous = held.at(-1)?.passage.text;
        if (previous !== undefined && !mayGoOn(previous, text, wrap)) release();
        held.push(line);
        if (!fillsWidth(text, wrap) || held.length === MOST_PIECES) release();
      },
      finish: release,
    };
  };
}

function mayGoOn(line: string, next: string, wrap: Wrap): boolean {
  // In an excerpt, what every line starts with may be Terraform's own, such as a provisioner's address.
  if (wrap.margin.trim() !== "" && startsAfresh(next)) return false;
  const [own, rest] = [line, next].map((text) => text.slice(marginLength(text, wrap)));
  if (HOLDS_NOTHING.test(rest) || (WHOLE_SETTING.test(own) && SETTING.test(rest))) return false;
  const isInString = ['"', "'"].some((quote) => own.split(quote).length % 2 === 0);
  if (!isInString && /["']$/.test(own) && /^\w/.test(rest)) return false;
  return (wrap.width >= NARROW || isInString || LONE_WORD.test(rest)) && goesOn(line, next, wrap);
}
