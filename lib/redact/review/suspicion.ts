import { keyRole, snakeCase } from "../learn/key-roles";
import { isKnownWord, knownShare } from "../learn/known-words";
import { withoutPlaceholders } from "../learn/looks";
import { randomness } from "../learn/randomness";
import { type Lexicon, runsOf, unknownParts } from "../strict/tokens";

// What is left is what the detectors passed over, so these signs are looser than theirs: a wrong one costs a glance.

export interface Suspicion {
  suspicion: number;
  reason: string;
}

interface Evidence {
  /** In snake case. */
  key: string;
  /** The keys around it. */
  parents: string;
  /** Without placeholders, times and the like. */
  value: string;
  /** Its runs of letters and digits that no vocabulary explains. */
  strange: string[];
}

const NO_SUSPICION: Suspicion = { suspicion: 0, reason: "" };
const EMPTY: Lexicon = { schema: new Set(), names: new Set() };
const LONGEST_JUDGED = 2000;

/** Binary bytes, times, masks, Go's pointers and source positions, the names of Terraform's sockets, and sums that name their algorithm. */
const NOISE =
  /\\x[\da-f]{2}[*$]{0,2}|\d{4}-?\d\d-?\d\dT\d\d:?\d\d:?\d\d[\d.]*Z?|\b0x[\da-f]{3,16}\b|\b\w{0,8}\*{4,}\w{0,8}|\bplugin\d{6,10}\b|[\w./@-]{1,200}\.go:\d+|\b(?:sha\d+|h1|zh):[\w+/=]{32,}|\bv\d+\.\d+\.\d+-[\w.-]+/g;
const SECRET_WORD =
  /pass|pwd|secret|token|credential|cookie|authoriz|sign|salt|private|user_data|(?:^|_)(?:keys?|auth)$/;
const DESCRIBING = /(?:name|type|arn|url|uri|path|ref|policy|algorithm|method|mode|status|id|headers)s?$/;
const HOLDER_WORD =
  /(?:^|_)(?:data|env|environment|variables|vars|secrets?|credentials|result|outputs?|attributes)(?:_|$)/;
const OWNER_WORD = /user|login|owner|account|tenant|project|org|bucket|mail|host|domain|who|(?:^|_)(?:by|u?ids?)$/;
const IP_ADDRESS =
  /(?<![\w.])(?!(?:0|127|255)\.)\d{1,3}(?:\.\d{1,3}){3}(?![\w.])|\b[\da-f]{4}:[\da-f]{0,4}:[\da-f:]{2,}/i;
const BYTE_LIST = /(?:0x[\da-f]{1,2}, ){6}|(?:\b\d{2,3} ){12}/;

function isScrambled(run: string): boolean {
  return run.length >= 10 && /[a-z]/i.test(run) && randomness(run) >= 0.3 && knownShare(run) < 0.4;
}

function mixesLikeAPassword(value: string): boolean {
  const words = value.length <= 200 ? value.split(/[ \0]/) : [];
  return words.some(
    (word) =>
      /^(?=.*[a-z])(?=.*[A-Z\d])(?!.*:\/\/|[/?]).*\w[!#$%^&*]/.test(word) && !/%[\dA-F]{2}|^\w+#\w+$/.test(word),
  );
}

/** The first that holds decides. All but the first two need a strange word. */
const SIGNS: [suspicion: number, reason: string, holds: (it: Evidence) => boolean][] = [
  [85, "is a list of bytes", ({ value }) => BYTE_LIST.test(value)],
  [65, "looks like an IP address", ({ key, value }) => IP_ADDRESS.test(value) && !/version|agent/.test(key)],
  [0, "", ({ strange }) => strange.length === 0],
  [95, "its key sounds secret", ({ key }) => SECRET_WORD.test(key) && !DESCRIBING.test(key)],
  [90, "mixes characters as a password does", ({ value }) => mixesLikeAPassword(value)],
  [80, "looks random", ({ strange }) => strange.some(isScrambled)],
  [70, "looks like an email address or a login", ({ value }) => /\w@[a-z\0]|\/\/[\w.-]+:\S*@/i.test(value)],
  [60, "may tell whose it is", ({ key }) => OWNER_WORD.test(key) && !/agent/.test(key)],
  [58, "stands where secrets are often kept", ({ key, parents }) => /value$/.test(key) || HOLDER_WORD.test(parents)],
  [
    55,
    "may be an own host",
    ({ value, strange }) => strange.some((run) => new RegExp(`${run}\\.[a-z]{2,6}(?![\\w.])`).test(value)),
  ],
  [
    50,
    "names one of many in a path",
    ({ value, strange }) => strange.some((run) => new RegExp(`(?:s|user|home)[/\\\\]+[\\w-]*${run}`).test(value)),
  ],
  [40, "has a long number", ({ strange }) => strange.some((run) => /^\d{6,}$/.test(run))],
  [30, "is free text", ({ key }) => /(?:name|description|comment|title|note|label|tag)s?$/.test(key)],
  [20, "has words that are not in the vocabulary", () => true],
];

/** `parents` are the keys around `key`. */
export function suspicionOf(key: string, whole: string, parents: readonly string[]): Suspicion {
  const role = keyRole(key).is;
  // Trace ids, versions and digests look random, and are not.
  if (role === "harmless" || role === "digest") return NO_SUSPICION;
  const value = withoutPlaceholders(whole.slice(0, LONGEST_JUDGED)).replace(NOISE, " ");
  const strange = runsOf(value).filter(
    (run) => run.length > 2 && !isKnownWord(run) && unknownParts(EMPTY, run).length > 0,
  );
  const evidence = { key: snakeCase(key), parents: parents.slice(0, 2).map(snakeCase).join("_"), value, strange };
  const [suspicion, reason] = SIGNS.find(([, , holds]) => holds(evidence)) ?? [0, ""];
  return { suspicion, reason };
}
