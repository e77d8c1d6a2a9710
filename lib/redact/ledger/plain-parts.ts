import { remembered } from "../../base/once";
import { PLACEHOLDER_SOURCE } from "../../text/placeholders";
import { packPlaceholders, placeholderOf, type Replacements } from "../rewrite/replacements";
import { rewriteText } from "../rewrite/splice";

const PLAIN_PART = new RegExp(`(.*?)(${PLACEHOLDER_SOURCE})`, "gi");
/** Most placeholders have none, and a log can have millions. */
const MAY_HAVE_ONE = /^(?!aaaa|REDACTED)\D.*[-_.]/;

/**
 * A placeholder keeps a host's plain labels and an id's prefix, as in `mail.domain1.example`. A word that goes
 * everywhere goes from there too.
 */
export function withPlainPartsRedacted(replacements: Replacements): Replacements {
  const rewrite = remembered((text) => rewriteText(replacements, text));
  const texts = Array.from(replacements.fates, (_, entry) => {
    const text = placeholderOf(replacements, entry);
    return MAY_HAVE_ONE.test(text) ? text.replace(PLAIN_PART, (_, plain, rest) => rewrite(plain) + rest) : text;
  });
  return { ...replacements, placeholders: packPlaceholders(texts) };
}
