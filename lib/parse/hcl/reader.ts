import { splitLines } from "../../source/passage";
import { detach } from "../../source/source";
import type { LogRecord } from "../log/record";
import type { ConfiguredResource } from "./config";
import { ResourceBuilder } from "./resource-builder";

const OPENING = /^[ \t]*(resource|data) +"?([\w-]+)"? +"?([\w%-]+)"? *\{/;
const ANY_OPENING = /^[ \t>]*(?:resource|data) /m;
const MAIL_QUOTE = /^(?:> ?)+/;
/** What stands above a `resource` line that has no sign: the header of an import or a move, or of an object in a state. */
const PLAN_HEADER =
  /(?:will be imported|has moved to \S.*|^\s*#? *\((?:imported from|moved from|config will be) .*\)|^ {2}# \}|^# [\w-]+\.\S+:(?: \(tainted\))?)\s*$/;

/** Finds `resource` and `data` blocks, in a `.tf` file or between the paragraphs of an issue. */
export class ConfigReader {
  private readonly resources: ConfiguredResource[] = [];
  private builder: ResourceBuilder | undefined;
  private previous = "";

  constructor(private readonly input: number) {}

  add({ kind, message }: LogRecord): void {
    if (kind !== "console") return;
    if (this.builder || ANY_OPENING.test(message.text)) {
      for (const line of splitLines(message)) this.addLine(line.text.replace(MAIL_QUOTE, ""), line.lineAt(0));
    } else this.previous = message.text.slice(message.text.lastIndexOf("\n") + 1);
  }

  finish(): ConfiguredResource[] {
    this.endResource();
    return this.resources;
  }

  private addLine(text: string, line: number): void {
    const opening = this.builder?.inHeredoc ? null : OPENING.exec(text);
    if (opening || text.startsWith("```")) this.endResource();
    if (opening && !PLAN_HEADER.test(this.previous)) {
      const [, mode, type, name] = opening;
      const address = detach(`${mode === "data" ? "data." : ""}${type}.${name}`);
      const place = { input: this.input, lines: [line, line] as [number, number] };
      this.builder = new ResourceBuilder({ address, place, attributes: [], whole: true });
    }
    this.builder?.add(detach(text.slice(opening?.[0].length ?? 0)), line);
    if (this.builder?.state !== "open") this.endResource();
    if (text.trim() !== "") this.previous = text;
  }

  private endResource(): void {
    if (!this.builder) return;
    const { resource, state } = this.builder;
    this.builder = undefined;
    resource.whole &&= state === "closed";
    if (state !== "plan" && (resource.whole || resource.attributes.length > 0)) this.resources.push(resource);
  }
}
