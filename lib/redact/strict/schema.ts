// Where a word stands tells whether a provider's author chose it. These patterns run over whole blocks.

/** Resource types, provider names, and the files and functions of a stack trace. */
const TYPE = new RegExp(
  [
    String.raw`\b(?:resource|data) \\*"([a-z][a-z\d]*_\w+)\\*"`,
    String.raw`tf_(?:resource|data_source)_type\W{1,4}(\w+)`,
    String.raw`terraform-provider-([a-z][a-z\d-]*)`,
    String.raw`\bprovider(?:\.|\[\\*"[\w.-]+/[\w-]+/)([a-z][a-z\d]*)`,
    String.raw`(?:^|[\s.]|\[\d+m)([a-z][a-z\d]*_[a-z\d_]+)\.[\w-]+(?:\[[^\]\n]{0,200}\])?(?:: [A-Z]| will | must | has |,$)`,
    String.raw`/(\w+)\.go:\d`,
    String.raw`\.(\w+)\((?:\{?0x|\.\.\.\))`,
  ].join("|"),
  "gm",
);

/** A key in capitals or with dots and dashes is more often the user's, and so is a plain word that opens an object. */
const KEY = new RegExp(
  [
    String.raw`"([a-z]\w{0,60}|[A-Z][a-z]\w{0,60})\\*": ?[^{\s]`,
    String.raw`"([a-z]+(?:[A-Z_][a-z\d]+){1,8}|(?:[A-Z][a-z\d]+){2,8})\\*": ?\{`,
    String.raw`<([A-Za-z]\w{0,60})[>/]`,
    String.raw`(?:^|[\s?&])([a-z][\w.]{0,60}|[A-Z][a-z][\w.]{0,60})(?:=|(?:\x1b\[0m)* +=| \{$)`,
    String.raw`(?:^|\s)((?:[A-Z][a-z\d]*-){1,6}[A-Z][a-z\d]*): `,
    "[ {]((?:[A-Z][a-z]+){2,8}):",
  ].join("|"),
  "gm",
);

function collect(text: string, pattern: RegExp, found: Set<string>): void {
  for (const match of text.matchAll(pattern)) found.add(match.findLast(Boolean) ?? "");
}

export function collectSchema(text: string, types: Set<string>, keys: Set<string>): void {
  collect(text, TYPE, types);
  collect(text, KEY, keys);
}
