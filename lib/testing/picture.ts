import type { Picture } from "../run/picture";
import { readPicture } from "../run/read";
import { textSource } from "../source/text";
import { asUnredacted } from "../source/unredacted";
import { runToEnd } from "../steps";

export function pictureOf(...texts: string[]): Picture {
  return runToEnd(readPicture(texts.map((text) => asUnredacted(textSource(text)))));
}
