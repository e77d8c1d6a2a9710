const OPENING = "Saved the plan to:";

/**
 * Takes out the lines in which Terraform tells how to apply the plan that tfsift had it save, since that file is
 * about to be deleted. All else is passed on at once, as a prompt must be.
 */
export async function* withoutTrailer(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held = "";
  for await (const chunk of chunks) {
    // One byte to a character, so that a letter that lies across two chunks stays whole.
    const text = (held + chunk.toString("latin1")).replace(/Saved the plan to:.*? apply\s+"[^"]*"\r?\n/s, "");
    const lastLine = text.lastIndexOf("\n") + 1;
    const start = text.includes(OPENING)
      ? text.indexOf(OPENING)
      : OPENING.startsWith(text.slice(lastLine))
        ? lastLine
        : text.length;
    held = text.slice(start);
    yield Buffer.from(text.slice(0, start), "latin1");
  }
  yield Buffer.from(held, "latin1");
}
