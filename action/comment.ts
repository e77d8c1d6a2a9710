import { clip } from "../lib/share/clip";
import { blocks, bullets, code, prose } from "../lib/share/markdown/syntax";
import { joined } from "../lib/text/format";
import type { Assessment } from "./assess";
import type { IssueInputs } from "./inputs";

/** GitHub takes 65,536 characters, and the rest of the comment needs a few thousand. */
const REPLY_CHARS = 55_000;
const REMARKS_LISTED = 12;
const REMARK_CHARS = 400;
const NAMES_LISTED = 20;

/** Whatever comes from the issue is in code spans, where it mentions nobody and links to nothing. */
export function commentMarkdown(
  { files, remarks }: IssueInputs,
  { reply, exposed, hasUnreadLink }: Assessment,
): string {
  const unread = [
    ...remarks.slice(0, REMARKS_LISTED).map((remark) => prose(clip(remark, REMARK_CHARS))),
    ...(hasUnreadLink ? ["A linked log was not read. Please attach it to a comment, or put it in a gist."] : []),
  ];
  const read = files.length > 0 ? ` from ${listed(files.map(({ name }) => name))}` : "";
  return blocks(
    exposed.length > 0 && credentialWarning(exposed),
    reply === undefined ? "Thank you for the report. It could not be summarised." : withinLimit(reply.trimEnd()),
    unread.length > 0 && blocks("Not everything could be read:", bullets(unread)),
    `<sub>Written by tfsift${read}. Private values are shown as placeholders. This comment is updated when you edit the issue or add to it.</sub>`,
  );
}

/** It names no line and no kind, which would help others more than the reporter. */
function credentialWarning(exposed: readonly string[]): string {
  return [
    "> [!CAUTION]",
    `> There is what looks like a credential in ${listed(exposed)}. If it is real, **revoke it now**:`,
    "> an edit's history and an attachment stay readable after you change the text.",
    "> `tfsift check FILE` lists the lines, and `tfsift redact FILE` writes a copy that is fit to post.",
  ].join("\n");
}

function listed(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_LISTED).map(code);
  return joined(names.length > NAMES_LISTED ? [...shown, "more"] : shown);
}

/** Cut between lines, since no code span crosses one. */
function withinLimit(reply: string): string {
  if (reply.length <= REPLY_CHARS) return reply;
  return blocks(reply.slice(0, reply.lastIndexOf("\n", REPLY_CHARS)), "The rest does not fit into a comment.");
}
