import type { Place } from "../../source/source";
import { isDataSource } from "./address";
import { DiffBuilder } from "./diff-builder";
import { FlatBuilder, isFlatAttribute, readFlatHead } from "./flat";
import {
  actionOfSign,
  addNote,
  type Header,
  type Opening,
  readHeader,
  readOpening,
  resourceChange,
  setAction,
  signReplacement,
} from "./header";
import { forcingNodes } from "./nodes";
import type { Action, ResourceChange } from "./plan";
import type { PlanList } from "./plans";

type Builder = typeof DiffBuilder | typeof FlatBuilder;

/** The change whose lines are being read. */
interface Draft {
  change: ResourceChange;
  section: Header["section"] | "outputs";
  builder: DiffBuilder | FlatBuilder;
  /** If its first line could be prose or a patch: what some line must match before it counts. */
  proof: RegExp | undefined;
  /** Between the header and the `resource` line. */
  heading: boolean;
  /** Neither a header nor a sign tells its action. */
  unsigned?: true;
  /** How many more lines that are no part of it may follow, and whether any did. */
  patience: number;
  interrupted: boolean;
}

interface Line {
  text: string;
  line: number;
}

const INTRODUCTION =
  /^\s*(?:Note: Objects have changed outside|An execution plan has been generated|\w+ (?:used the selected providers|will perform the following actions|planned the following actions))/;
const TOTALS = /^[\s*`]*Plan:\** (?:\d+ to import, )?(\d+) to add, (\d+) to change, (\d+) to destroy/;
/** The ways to say that no resource will change. A bare "No changes." is what a reporter expected. */
export const NO_CHANGES =
  /^[\s*`]*(?:No (?:current )?changes\.\** (?:(?:Your i|I)nfrastructure|No objects need|This plan) |This plan does nothing\.|You can apply this plan to save these new output)/;
const OUTPUTS = /^\s*Changes to Outputs:/;
const LEFTOVERS = /plan was not empty/;
const PROGRESS = /: (?:Refreshing state|Creating|Modifying|Destroying)\.\.\.|^\s*(?:Apply|Destroy) complete!/;
const HEADER_REST = /^\s*(?:will|must|be|is|has|been|in-place|created|destroyed|updated|replaced|changed|[\w-]+\.\S+$)/;
const NOTE = /^\s*(?:# *(.+)|(\(.+\))\s*$)/;
const SIGNED = /^\s*[-+~!] +(?:"|[\w-]+ +[={])/;
const DIFF_ONLY = /^\s*[~!] | [-=]> |known after apply|\d unchanged |forces? replacement/;
/** Under a `resource` line that has no sign: what neither a configuration nor a patch of one holds. */
const DIFF_ENTRY =
  /^\s*(?:~ +[^\s=]+ +[={]|[-+] .*(?:-> null|\(known after apply\)|forces replacement)|# \(\d+ unchanged )/;
/** Most lines of a plan, and none that starts or ends a change. */
const PLAIN_ENTRY = /^ +(?:[-+~] [\w"-]+ += |[\]})]$)/;
const ANY_LINE = /^/;
/** Atlantis cuts a long plan into several comments. */
const MARKUP = /^\s*(?:```|<\/?(?:details|summary|br)\b)|Continued .*(?:next|previous) comment/;
const MAIL_QUOTE = /^(?:> ?)+/;
/** Progress lines of other resources, or a reporter's "...", do not end a change. */
const PATIENCE = 3;

/** Reads plans as Terraform prints them for people, and as people then paste them. */
export class PrintedPlanReader {
  private draft: Draft | undefined;
  private previous: Line | undefined;

  /** Terraform 0.11 repeats the attributes under each line of progress. */
  private underProgress = false;

  constructor(
    private readonly input: number,
    private readonly plans: PlanList,
  ) {}

  /** Parts of the line are kept, so it must not be a slice of something large. */
  add(original: string, line: number): void {
    const text = original[0] === ">" ? original.replace(MAIL_QUOTE, "") : original;
    const builder = this.draft?.builder;
    if (builder instanceof DiffBuilder && builder.inHeredoc && !(builder.outdents(text) && this.isBoundary(text))) {
      builder.add(text, line);
      return;
    }
    const isEntry = builder instanceof DiffBuilder && PLAIN_ENTRY.test(text);
    if (!isEntry && text.trim() === "") return;
    if ((isEntry || !this.readLandmark(text, line)) && !this.continueDraft(text, line))
      this.startWithoutHeader(text, line);

    this.previous = { text, line };
  }

  /** Output that shares a stream with the log gets torn, so a line of progress may be inside the record. */
  noteLogRecord(): void {
    this.underProgress = true;
  }

  /** Ends the change that is being read. */
  finish(): void {
    if (!this.draft) return;
    const { change, builder, section, proof, heading, unsigned, interrupted } = this.draft;
    this.draft = undefined;
    builder.finish();
    if (heading) change.detail = "none";
    else if (builder instanceof DiffBuilder ? builder.closed && !interrupted : change.address) change.detail = "whole";
    if (unsigned && !proof) setAction(change, actionOfAttributes(change));
    if (!proof && (section === "changes" || section === "drift")) this.plans.add(change, section);
  }

  private isBoundary(text: string): boolean {
    return TOTALS.test(text) || text.startsWith("```") || readHeader(text, this.place(0)) !== undefined;
  }

  private readLandmark(text: string, line: number): boolean {
    const header = readHeader(text, this.place(line)) ?? this.wrappedHeader(text);
    const opening = header ? undefined : readOpening(text);
    if (header) this.startWithHeader(header);
    else if (opening) this.open(opening, line);
    else if (this.draft && /^\s*[-+~!#"\]}]/.test(text)) return false;
    else return this.readEdgeOfPlan(text, line) || this.readProgress(text);
    return true;
  }

  private readEdgeOfPlan(text: string, line: number): boolean {
    const totals = TOTALS.exec(text);
    if (totals || NO_CHANGES.test(text)) {
      this.finish();
      const [add, change, destroy] = totals ? totals.slice(1).map(Number) : [0, 0, 0];
      // Atlantis and others repeat the totals below the output.
      if (this.plans.isOpen || !totals) this.plans.conclude(line, { add, change, destroy });
    } else if (INTRODUCTION.test(text)) {
      this.finish();
      this.plans.introduce(line);
    } else if (OUTPUTS.test(text)) {
      this.start(resourceChange("", "update", this.place(line)), DiffBuilder).section = "outputs";
    } else if (LEFTOVERS.test(text)) {
      this.finish();
      this.plans.expectLeftovers();
    } else return false;
    return true;
  }

  private readProgress(text: string): boolean {
    if (this.draft?.builder instanceof DiffBuilder || !PROGRESS.test(text)) return false;
    this.finish();
    this.plans.close();
    this.underProgress = true;
    return true;
  }

  private startWithHeader({ change, section, marked }: Header): void {
    Object.assign(this.start(change, DiffBuilder, marked ? undefined : ANY_LINE), { section, heading: true });
  }

  private open({ sign, address, closed }: Opening, line: number): void {
    const action = actionOfSign(sign);
    const { draft } = this;
    if (draft?.heading && (sign || !draft.proof || draft.change.sign === "")) {
      Object.assign(draft, { heading: false, proof: undefined, patience: PATIENCE });
      draft.change.place.lines[1] = line;
    } else if (action) {
      const mayBePatch = sign === "+" || sign === "-";
      this.start(resourceChange(address, action, this.place(line)), DiffBuilder, mayBePatch ? DIFF_ONLY : undefined);
    } else {
      this.start(resourceChange(address, "update", this.place(line)), DiffBuilder, DIFF_ENTRY).unsigned = true;
    }

    if (this.draft && action === "replace" && sign.length === 3) signReplacement(this.draft.change, sign);
    if (closed) this.continueDraft("}", line);
  }

  /** A header that mail or a narrow terminal broke in two. */
  private wrappedHeader(text: string): Header | undefined {
    const { previous, draft } = this;
    if (!previous || draft?.heading || !HEADER_REST.test(text)) return undefined;
    return readHeader(`${previous.text.trimEnd()} ${text.trim()}`, this.place(previous.line));
  }

  private continueDraft(text: string, line: number): boolean {
    const { draft } = this;
    if (!draft) return false;
    const note = draft.heading ? NOTE.exec(text) : null;
    if (note) {
      addNote(draft.change, (note[1] ?? note[2]).trimEnd());
      return true;
    }
    if (!draft.builder.add(text, line)) return this.tolerate(draft, text);
    if (draft.proof?.test(text)) draft.proof = undefined;
    draft.heading = false;
    draft.patience = PATIENCE;
    if (draft.builder instanceof DiffBuilder && draft.builder.closed) this.finish();
    return true;
  }

  private tolerate(draft: Draft, text: string): boolean {
    const named = draft.change.address !== "" && !draft.proof;
    const tolerant = draft.builder instanceof DiffBuilder && (named || /^\s*(?:\.{3}|…)\s*$/.test(text));
    if (tolerant && !PROGRESS.test(text) && (MARKUP.test(text) || draft.patience-- > 0)) {
      draft.interrupted = !draft.heading;
      return true;
    }
    this.finish();
    return this.readProgress(text);
  }

  private startWithoutHeader(text: string, line: number): void {
    if (isFlatAttribute(text)) {
      if (!this.underProgress) this.startScrap(text, line, FlatBuilder);
      return;
    }
    this.underProgress = false;
    const head = readFlatHead(text, this.place(line));
    if (head) this.start(head, FlatBuilder, this.plans.isOpen ? undefined : ANY_LINE);
    else if (SIGNED.test(text)) this.startScrap(text, line, DiffBuilder);
  }

  private startScrap(text: string, line: number, builder: Builder): void {
    this.start(resourceChange("", "update", this.place(line)), builder, DIFF_ONLY).unsigned = true;
    this.continueDraft(text, line);
  }

  private start(change: ResourceChange, Builder: Builder, proof?: RegExp): Draft {
    this.finish();
    const builder = new Builder(change);
    this.draft = { change, section: "changes", builder, proof, heading: false, patience: PATIENCE, interrupted: false };
    return this.draft;
  }

  private place(line: number): Place {
    return { input: this.input, lines: [line, line] };
  }
}

function actionOfAttributes(change: ResourceChange): Action {
  if (forcingNodes(change).length > 0) return "replace";
  if (change.address === "") return "update";
  if (isDataSource(change.address)) return "read";
  const id = change.attributes.find(({ name }) => name === "id")?.change;
  return id === "add" ? "create" : id === "remove" ? "delete" : "update";
}
