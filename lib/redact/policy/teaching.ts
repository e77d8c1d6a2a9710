import { linePassage, stretchPassage } from "../../source/passage";
import { runsOf } from "../../text/words";
import type { Claim } from "../claim";
import { keyOf } from "./context/keys";
import { marksIn, type SegmentMarks, type SensitiveNames, topicOf } from "./context/marks";
import type { Found } from "./findings";
import { Walk } from "./walk";
import { KEY, LABEL, NAME, PROVIDER, TYPE, WHOLE_NAME } from "./words/evidence";
import { noteVendorWords } from "./words/terms";

/** A file of the project that tells what is private, and is never exported: configuration, state, a plan or a schema. */
export interface TeachingFile {
  name: string;
  text: string;
}

const SCHEMA = /^\s*\{[^[\]]{0,200}"provider_schemas"\s*:/;
/** The owner's files vouch for nothing but the resource types that they use. */
const TAUGHT = NAME | WHOLE_NAME | LABEL | TYPE | PROVIDER;

/** Visits each key of `terraform providers schema -json`. */
function visitSchema(text: string, visit: (key: string, value: unknown) => void): void {
  JSON.parse(text, (key, value) => {
    visit(key, value);
    return value;
  });
}

export function taughtMarks({ text }: TeachingFile): SegmentMarks {
  if (!SCHEMA.test(text)) return marksIn(text);
  const marks: SegmentMarks["marks"] = [];
  visitSchema(text, (key, value) => {
    // A schema has thousands of types, so a name that many things have would make nearly every value secret.
    if ((value as { sensitive?: unknown } | null)?.sensitive === true)
      marks.push({ name: keyOf(key).name, resourceType: "" });
  });
  return { marks, variables: [], lastType: undefined };
}

/** What the file adds to the policy's findings. None of it has a place in an input. */
export function taught({ text }: TeachingFile, names: SensitiveNames): Found {
  const walk = new Walk({ ...topicOf(names), isTeaching: true });
  const isSchema = SCHEMA.test(text);
  if (isSchema) visitSchema(text, (key) => noteVendorWords(walk.findings, linePassage(key, 0), key, KEY));
  else walk.readText(stretchPassage(text, 1, 0), "unknown");
  const { claims, terms } = walk.findings.take();
  return {
    claims: claims.flatMap(withoutPlace),
    terms: terms
      .map((term) => ({ ...term, evidence: isSchema ? term.evidence & KEY : term.evidence & TAUGHT, line: 0 }))
      .filter(({ evidence }) => evidence !== 0),
    taken: [],
  };
}

/** A value that would go only in its place is followed into the log, unless it is one ordinary word or a small number. */
function withoutPlace({ spans: _, ...claim }: Claim): Claim[] {
  if (claim.reach !== "placed") return [{ ...claim, line: 0 }];
  const isTelling = runsOf(claim.value).length > 1 ? claim.value.length >= 8 : /^\d{4,}$/.test(claim.value);
  return isTelling && !claim.value.includes("\n") ? [{ ...claim, reach: "words", line: 0 }] : [];
}
