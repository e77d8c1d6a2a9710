const OPENING = "Saved the plan to:";
/** With whatever Terragrunt puts before each line. */
const TRAILER = /^.*Saved the plan to:[\s\S]*? apply\s+"[^"]*".*\r?\n/m;

/**
 * Takes out the lines in which Terraform tells how to apply the plan that tfsift had it save, since that file is
 * about to be deleted. All else is passed on at once, as a prompt must be.
 */
export async function* withoutTrailer(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held = "";
  for await (const chunk of chunks) {
    // One byte to a character, so that a letter that lies across two chunks stays whole.
    const text = (held + chunk.toString("latin1")).replace(TRAILER, "");
    const opening = text.indexOf(OPENING);
    const line = text.lastIndexOf("\n", opening < 0 ? text.length : opening) + 1;
    const start = opening >= 0 || OPENING.startsWith(text.slice(line)) ? line : text.length;
    held = text.slice(start);
    yield Buffer.from(text.slice(0, start), "latin1");
  }
  yield Buffer.from(held, "latin1");
}
