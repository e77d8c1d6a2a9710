import { runToEnd } from "../base/steps";
import type { Picture } from "../model/run/picture";
import { readPicture } from "../model/run/read";
import { textSource } from "../source/text";
import { asUnredacted } from "../source/unredacted";

export function pictureOf(...texts: string[]): Picture {
  return runToEnd(readPicture(texts.map((text) => asUnredacted(textSource(text)))));
}
