import { detach } from "../../source/source";
import type { Crash } from "./picture";

const OPENING = /^\s*((?:panic|fatal error|SIG(?:ABRT|SEGV|BUS|ILL|FPE|QUIT)): .*)/;
const GOROUTINE = /^goroutine \d+ .*\[(.*)\]:$/;
const SERVES_TERRAFORM = /\._Provider_(?!Stop)\w+_Handler$/;
const CALL = /^(?:created by (\S+)|(\S+)\([^()]*\)$)/;
const FILE = /^(\S.*\.(?:go|s):\d+)(?: \+0x[\da-f]+)?/;
const PLUGIN = /terraform-provider-([a-z\d-]+)/;

const MAX_FRAMES = 40;
/** Lines that may stand between the reason and the first frame. */
const MAX_PREAMBLE = 12;

export function opensCrash(line: string): boolean {
  return OPENING.test(line);
}

/** Reads Go stack traces line by line, from the log or the console. */
export class CrashList {
  readonly crashes: Crash[] = [];
  private open:
    | { crash: Crash; writer: string; repeat: boolean; call?: string; strays: number; goroutine?: Crash["blocked"] }
    | undefined;
  private announced: string | undefined;

  constructor(private readonly input: number) {}

  /** Whether a trace is being written by that provider, or for "" on the console. */
  awaits(writer: string): boolean {
    return this.open?.writer === writer;
  }

  /** Tells whether the line belongs to a trace. */
  add(line: string, number: number, writer: string): boolean {
    if (this.awaits(writer) && this.extend(line.trim(), number)) return true;
    if (line.startsWith("Stack trace from the ")) {
      this.announced = PLUGIN.exec(line)?.[1];
      return true;
    }
    const reason = OPENING.exec(line)?.[1].trim();
    if (reason !== undefined) this.begin(detach(reason.slice(0, 500)), number, writer);
    return reason !== undefined;
  }

  private begin(reason: string, number: number, writer: string): void {
    const provider = writer || this.announced;
    const earlier = this.crashes.slice(-8).find((crash) => crash.reason === reason);
    const crash = earlier ?? { provider: provider && detach(provider), reason, frames: [], places: [], run: 0 };
    if (!earlier) this.crashes.push(crash);
    crash.places.push({ input: this.input, lines: [number, number] });
    this.open = { crash, writer, repeat: crash.frames.length > 0, strays: 0 };
  }

  private extend(text: string, number: number): boolean {
    const { open } = this;
    if (!open) return false;
    if (text === "") return true;
    const file = FILE.exec(text.slice(0, 500))?.[1];
    const call = file ? null : CALL.exec(text.slice(0, 1000));
    const state = file || call ? undefined : GOROUTINE.exec(text)?.[1];
    if (!file && !call && state === undefined) {
      if (open.call === undefined && ++open.strays <= MAX_PREAMBLE)
        return /^(?:\[signal |panic: |runtime|PC=)/.test(text);
      this.open = undefined;
      return false;
    }
    if (call) open.call = call[1] ?? call[2];
    if (state && open.crash.reason.startsWith("SIGQUIT")) open.goroutine = { state: detach(state), frames: [] };
    if (file && open.call && open.goroutine && !open.crash.blocked) {
      if (SERVES_TERRAFORM.test(open.call)) open.crash.blocked = open.goroutine;
      else if (open.goroutine.frames.length < MAX_FRAMES)
        open.goroutine.frames.push({ name: detach(open.call), file: detach(file) });
    }
    if (file && open.call && !open.repeat && open.crash.frames.length < MAX_FRAMES) {
      open.crash.frames.push({ name: detach(open.call), file: detach(file) });
      open.crash.provider ??= PLUGIN.exec(detach(open.call))?.[1];
    }
    open.crash.places[open.crash.places.length - 1].lines[1] = number;
    return true;
  }
}
