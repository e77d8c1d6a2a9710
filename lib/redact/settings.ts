import { Problem } from "../base/errors";
import { PLACEHOLDER_SOURCE } from "../text/placeholders";
import { isCredential, isKind, KIND_INFO, KINDS, type Kind } from "./kinds";

export const PROFILES = ["credentials", "standard", "strict"] as const;
export type Profile = (typeof PROFILES)[number];

const SAVED_ACTIONS = ["remove", "remove-key", "remove-pattern", "keep"] as const;

export interface Decision {
  /**
   * `remove`: this text, everywhere. `remove-key`: every value under this key. `remove-pattern`: what this regular
   * expression matches. `keep`: this identifier or name. `keep-credential`: the credential with this placeholder;
   * it is never saved, because in another log the same placeholder stands for another credential.
   */
  action: (typeof SAVED_ACTIONS)[number] | "keep-credential";
  text: string;
}

/** An identifier or name of an earlier log, which gets the same placeholder in this one. */
export interface Carried {
  kind: Kind;
  value: string;
  placeholder: string;
  /** It is removed wherever it occurs, whether or not the policy finds it again. */
  everywhere: boolean;
}

/** Plain data that is never changed in place, so undo is going back to an earlier object. */
export interface Settings {
  readonly profile: Profile;
  /** Switches that overrule the profile. */
  readonly kinds: Readonly<Partial<Record<Kind, boolean>>>;
  readonly decisions: readonly Decision[];
  readonly placeholders: readonly Carried[];
}

export const DEFAULT_SETTINGS: Settings = { profile: "standard", kinds: {}, decisions: [], placeholders: [] };

const FORMAT = 1;
/** With the plain labels of a host, or the prefix of an id. */
const CARRIED_PLACEHOLDER = new RegExp(`^[\\w.@*-]{0,250}?${PLACEHOLDER_SOURCE}\\.?$`, "i");
const NOTICE = "PRIVATE: this file can hold the very names and identifiers that tfsift removes. Do not share it.";

export function removesKind({ profile, kinds }: Settings, kind: Kind): boolean {
  const { group } = KIND_INFO[kind];
  return group === "custom" || (kinds[kind] ?? (group === "credential" || profile !== "credentials"));
}

export function withKind(settings: Settings, kind: Kind, removed: boolean): Settings {
  const { [kind]: _, ...others } = settings.kinds;
  const plain = { ...settings, kinds: others };
  return removesKind(plain, kind) === removed ? plain : { ...settings, kinds: { ...others, [kind]: removed } };
}

/**
 * Puts the decision last, where it overrules the others. Keeping a text leaves its removal in the list, so that taking
 * the keep back removes it again. Throws a `bad-settings` Problem if the text is too short.
 */
export function withDecision(settings: Settings, decision: Decision): Settings {
  validate(decision);
  const rest = decision.action === "remove" ? withoutDecision(settings, { ...decision, action: "keep" }) : settings;
  return { ...settings, decisions: [...withoutDecision(rest, decision).decisions, decision] };
}

export function withoutDecision(settings: Settings, decision: Decision): Settings {
  return { ...settings, decisions: settings.decisions.filter((other) => !isSame(other, decision)) };
}

/** A value is the same in any letter case. */
function isSame(one: Decision, other: Decision): boolean {
  if (one.action !== other.action) return false;
  return one.action === "keep" ? one.text.toLowerCase() === other.text.toLowerCase() : one.text === other.text;
}

export function keptCredentialKinds(settings: Settings): Kind[] {
  return KINDS.filter((kind) => isCredential(kind) && !removesKind(settings, kind));
}

/** That a credential is harmless holds for one log alone. */
export function withoutKeptCredentials(settings: Settings): Settings {
  const decisions = settings.decisions.filter(({ action }) => action !== "keep-credential");
  return keptCredentialKinds(settings).reduce<Settings>((sum, kind) => withKind(sum, kind, true), {
    ...settings,
    decisions,
  });
}

/**
 * Lays a settings file over earlier settings. It wins wherever it says something, and its decisions come last.
 * Two logs number their placeholders apart, so its map replaces an earlier one. Throws as `parseSettings` does.
 */
export function layered(earlier: Settings, text: string): Settings {
  const later = parseSettings(text);
  return {
    ...later.decisions.reduce(withDecision, earlier),
    profile: "profile" in (parseJson(text) as object) ? later.profile : earlier.profile,
    kinds: { ...earlier.kinds, ...later.kinds },
    placeholders: later.placeholders.length > 0 ? later.placeholders : earlier.placeholders,
  };
}

/** What to tell the user if layering has dropped some of the earlier map. */
export function lostMapNotice(earlier: Settings, now: Settings): string | undefined {
  const values = new Set(now.placeholders.map(({ value }) => value));
  if (earlier.placeholders.every(({ value }) => values.has(value))) return undefined;
  return "Its map of placeholders replaces the earlier one, whose values go only where this log gives them away.";
}

export function decided({ decisions }: Settings, action: Decision["action"]): string[] {
  return decisions.filter((it) => it.action === action).map((it) => it.text);
}

/** With a log open, prefer `Redaction.saveSettings`, which also leaves out whatever holds one of its credentials. */
export function serializeSettings({ profile, kinds, decisions, placeholders }: Settings): string {
  const saved = decisions.filter(({ action }) => action !== "keep-credential");
  const file = { tfsift: "settings", format: FORMAT, notice: NOTICE, profile, kinds, decisions: saved, placeholders };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** Throws a `bad-settings` or `newer-format` Problem. A field that it does not know is an error, not ignored. */
export function parseSettings(text: string): Settings {
  const { tfsift = "settings", format, notice: _, ...fields } = asObject(parseJson(text), "The settings");
  if (tfsift !== "settings" || !Number.isInteger(format) || (format as number) < 1) {
    throw bad(`This is not a tfsift settings file: it lacks "format": ${FORMAT}.`);
  }
  if ((format as number) > FORMAT) {
    throw new Problem("newer-format", "These settings were saved by a newer tfsift. Update tfsift to use them.");
  }
  const { profile = "standard", kinds = {}, decisions = [], placeholders = [], ...unknown } = fields;
  if (Object.keys(unknown).length > 0) {
    throw bad('The settings have an unknown field. Known are "profile", "kinds", "decisions" and "placeholders".');
  }
  if (!PROFILES.includes(profile as Profile)) throw bad(`"profile" must be one of ${PROFILES.join(", ")}.`);
  return {
    profile: profile as Profile,
    kinds: parseKinds(kinds),
    decisions: asList(decisions, "decisions").map(parseDecision),
    placeholders: asList(placeholders, "placeholders").map(parseCarried),
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    // The parser's own message quotes the file.
    throw bad("The settings are not valid JSON.");
  }
}

function parseKinds(value: unknown): Settings["kinds"] {
  const kinds = asObject(value, '"kinds"');
  if (Object.entries(kinds).every(([kind, removed]) => isKind(kind) && typeof removed === "boolean")) return kinds;
  throw bad(`"kinds" must give true or false for some of ${Object.keys(KIND_INFO).join(", ")}.`);
}

function parseDecision(value: unknown, index: number): Decision {
  const { action, text } = asObject(value, `Decision ${index + 1}`);
  const known = SAVED_ACTIONS.find((it) => it === action);
  if (!known || typeof text !== "string") {
    throw bad(`Decision ${index + 1} needs a "text" and an "action", one of ${SAVED_ACTIONS.join(", ")}.`);
  }
  const decision = { action: known, text };
  validate(decision);
  return decision;
}

function parseCarried(item: unknown, index: number): Carried {
  const { kind, value, placeholder, everywhere = true } = asObject(item, `Placeholder ${index + 1}`);
  const fits = typeof placeholder === "string" && CARRIED_PLACEHOLDER.test(placeholder);
  if (isKind(kind) && !isCredential(kind) && typeof value === "string" && value !== "" && fits) {
    return { kind, value, placeholder, everywhere: everywhere !== false };
  }
  throw bad(`Placeholder ${index + 1} needs the "kind" of an identifier or name, its "value" and its "placeholder".`);
}

function validate({ action, text }: Decision): void {
  if (text.trim() === "") throw bad("A decision needs some text.");
  if (action === "remove" && text.trim().length < 2) {
    throw bad("That is too short to remove everywhere. Give two characters or more, or a regular expression.");
  }
}

function asObject(value: unknown, what: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw bad(`${what} must be a JSON object.`);
  return value as Record<string, unknown>;
}

function asList(value: unknown, field: string): unknown[] {
  if (!Array.isArray(value)) throw bad(`"${field}" must be a list.`);
  return value;
}

function bad(message: string): Problem {
  return new Problem("bad-settings", message);
}
