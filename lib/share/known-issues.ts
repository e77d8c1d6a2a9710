import type { KnownIssueMatch } from "../engine/report";
import { sentence } from "./markdown/finding";
import { blocks, bullets } from "./markdown/syntax";

/** Which version has it, and which does not. */
export function describeFix({ provider, version, fixedIn }: KnownIssueMatch): string {
  const fix = fixedIn ? `Fixed in ${provider} ${fixedIn}.` : "The pack names no version that fixes it.";
  return `${fix} ${version ? `This run used ${version}.` : "The input does not tell the version, so it may be another bug."}`;
}

/** The schema leaves a link no character that could end an autolink. */
export function knownIssueMarkdown(issue: KnownIssueMatch): string {
  const { title, link, workaround } = issue;
  const facts = [
    `<${link}>`,
    sentence(describeFix(issue)),
    ...(workaround ? [`Workaround: ${sentence(workaround)}`] : []),
  ];
  return blocks(`**Known issue:** ${sentence(title)}`, bullets(facts));
}

/**
 * For the final check. A pack's text is public and the same for any log, so it leaves as it is. Were it redacted, or
 * refused for a word that was removed, that would tell its author the word.
 */
export function withoutPackText(text: string, passages: readonly string[]): string {
  return passages.reduce((rest, passage) => rest.replace(passage, "\n"), text);
}
