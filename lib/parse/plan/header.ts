import { detach, type Place } from "../../source/source";
import { addressParts, isResourceAddress } from "./address";
import type { Action, ResourceChange } from "./plan";

type Meaning = Pick<ResourceChange, "action" | "reason"> & { section?: "drift" | "deferred" | "ephemeral" };

const MEANINGS: readonly [RegExp, Meaning][] = [
  [/^will be created(?! \w)/, { action: "create" }],
  [/^will be destroyed(?! \w)/, { action: "delete" }],
  [/^will be updated in[- ]place(?! \w)/, { action: "update" }],
  [/^is tainted/, { action: "replace", reason: "tainted" }],
  [/^will be replaced, as requested/, { action: "replace", reason: "requested" }],
  [/^will be replaced due to/, { action: "replace", reason: "triggered" }],
  [/^(?:must|will) be replaced(?! \w)/, { action: "replace" }],
  [/^will be read/, { action: "read" }],
  [/^will be opened/, { action: "read", section: "ephemeral" }],
  [/^will be imported(?! \w)/, { action: "import" }],
  [/^has moved to /, { action: "move" }],
  [/^will no longer be managed|^will be removed from/, { action: "forget" }],
  [/^has (?:been )?changed(?! \w)/, { action: "update", section: "drift" }],
  [/^has been deleted(?! \w)/, { action: "delete", section: "drift" }],
  [/^was deferred/, { action: "update", section: "deferred" }],
];

const HEADER =
  /^\s*(\\?#+ *)?([\w-]+\.(?:[^\s"]|"(?:[^"\\]|\\.)*")+) +((?:\(deposed object \w+\) )?)((?:will|must|is|has|was) .*)/;
const OPENING = /^\s*([-.]?\/\+|\+?\/[-.]|<=|[-+~!.•*])?\s*(resource|data|ephemeral) +"([^"]+)" +"([^"]+)" *\{(\})?/;
const IMPORT_NOTE =
  /^\(imported from "(.*)"\)|^\(will be imported first|^imported using resource identity|will destroy the imported resource/;

const SIGNS: Record<Action, string> = {
  create: "+",
  update: "~",
  replace: "-/+",
  delete: "-",
  read: "<=",
  import: "",
  move: "",
  forget: ".",
};

const HEADLINES: Record<Action, string> = {
  create: "will be created",
  update: "will be updated in-place",
  replace: "must be replaced",
  delete: "will be destroyed",
  read: "will be read during apply",
  import: "will be imported",
  move: "has moved",
  forget: "will no longer be managed by Terraform, but will not be destroyed",
};

export interface Header {
  change: ResourceChange;
  section: "changes" | "drift" | "deferred" | "ephemeral";
  /** Without its `#`, the line may just be a sentence. */
  marked: boolean;
}

/** The line `resource "type" "name" {` of a diff, or of a configuration. */
export interface Opening {
  sign: string;
  address: string;
  closed: boolean;
}

export function resourceChange(address: string, action: Action, place: Place): ResourceChange {
  return {
    address: detach(address),
    type: addressParts(address).type,
    action,
    place,
    attributes: [],
    headline: HEADLINES[action],
    notes: [],
    sign: SIGNS[action],
    detail: "partial",
  };
}

export function setAction(change: ResourceChange, action: Action): void {
  Object.assign(change, { action, headline: HEADLINES[action], sign: SIGNS[action] });
}

export function readHeader(text: string, place: Place): Header | undefined {
  const match = HEADER.exec(text);
  if (!match) return undefined;
  const { 1: mark, 2: first, 3: deposed, 4: rest } = match;
  const meaning = MEANINGS.find(({ 0: pattern }) => pattern.test(rest))?.[1];
  if (!meaning) return undefined;
  const headline = rest.trimEnd();
  const moved = meaning.action === "move";
  const address = moved ? headline.slice("has moved to ".length) : first;
  if (!isResourceAddress(address)) return undefined;

  const change = resourceChange(address, meaning.action, place);
  if (moved) addNote(change, `(moved from ${first})`);
  else change.headline = deposed + headline;
  if (meaning.action === "replace" && headline.includes("not be destroyed")) signReplacement(change, "+/.");
  if (meaning.reason) change.reason = meaning.reason;
  return { change, section: meaning.section ?? "changes", marked: mark !== undefined };
}

export function addNote(change: ResourceChange, note: string): void {
  change.notes.push(note);
  const imported = IMPORT_NOTE.exec(note);
  if (imported) change.importId ||= imported[1] ?? "";
}

/** An import by identity has no id. */
export function noteImport(change: ResourceChange, id: string | undefined): void {
  addNote(change, id ? `(imported from "${id}")` : "(will be imported first)");
}

/** The sign of a replacement tells its order, and with a dot that the old object is only forgotten. */
export function signReplacement(change: ResourceChange, sign: string): void {
  change.sign = sign;
  if (sign.includes(".")) change.keepsOld = true;
}

export function readOpening(text: string): Opening | undefined {
  const match = OPENING.exec(text);
  if (!match) return undefined;
  const { 1: sign = "", 2: mode, 3: type, 4: name, 5: closed } = match;
  return { sign, address: `${mode === "resource" ? "" : `${mode}.`}${type}.${name}`, closed: closed !== undefined };
}

export function actionOfSign(sign: string): Action | undefined {
  if (sign.includes("/")) return "replace";
  if (sign === "!") return "update";
  return sign === "" ? undefined : (Object.keys(SIGNS) as Action[]).find((action) => SIGNS[action] === sign);
}
