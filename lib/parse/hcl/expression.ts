const HEREDOC = /<<[-~]?(\w+)\s*$/y;

/** Follows an HCL expression over its lines, only far enough to know where it ends. */
export class ExpressionScanner {
  /** Open brackets, and `"` for a string, inside which `${` opens a bracket again. */
  private readonly open: string[] = [];
  private heredoc: string | undefined;

  get done(): boolean {
    return this.open.length === 0 && this.heredoc === undefined;
  }

  get inHeredoc(): boolean {
    return this.heredoc !== undefined;
  }

  /** Gives where the expression ends on this line: before a comment, or before the brace of the block around it. */
  scan(text: string): number {
    if (this.heredoc !== undefined) {
      if (text.trim() === this.heredoc) this.heredoc = undefined;
      return text.length;
    }
    let at = 0;
    while (at < text.length) {
      const step = this.open.at(-1) === '"' ? this.stepInString(text, at) : this.stepInCode(text, at);
      if (step === 0) break;
      at += step;
    }
    // A quoted string cannot go on: its end was lost, or typed over.
    if (this.open.at(-1) === '"') this.open.pop();
    return Math.min(at, text.length);
  }

  private stepInString(text: string, at: number): number {
    const character = text[at];
    if (character === "\\" || text.startsWith("$$", at)) return 2;
    if (character === '"') this.open.pop();
    if ((character !== "$" && character !== "%") || text[at + 1] !== "{") return 1;
    this.open.push("{");
    return 2;
  }

  private stepInCode(text: string, at: number): number {
    const character = text[at];
    if (character === "#" || text.startsWith("//", at)) return 0;
    if (text.startsWith("/*", at)) return text.includes("*/", at) ? text.indexOf("*/", at) + 2 - at : 0;
    if (character === "<") {
      HEREDOC.lastIndex = at;
      this.heredoc = HEREDOC.exec(text)?.[1];
      if (this.heredoc !== undefined) return text.length - at;
    }
    if ('"([{'.includes(character)) this.open.push(character);
    else if (")]}".includes(character) && this.open.pop() === undefined) return 0;
    return 1;
  }
}
