import { fieldText, type LogRecord } from "../../parse/log/record";
import { isResourceAddress, vertexAddress } from "../../parse/plan/address";
import { detach } from "../../source/source";
import type { Phase, Step } from "../run/picture";
import { providerOfBinary, toolNamed, VERSION, type Versions } from "../versions/versions";
import type { RunDraft, RunSequence } from "./draft";

interface Scene {
  record: LogRecord;
  runs: RunSequence;
  versions: Versions;
}

const WALKS: Record<string, Phase["name"]> = {
  Validate: "validate",
  Refresh: "refresh",
  Plan: "plan",
  PlanDestroy: "plan",
  Apply: "apply",
  Destroy: "apply",
  Import: "import",
};
const WRITES: Record<string, Step["kind"]> = { Create: "create", Update: "update", Delete: "delete" };

/** A line of core that tells something, with what to do about it. */
type Line = [RegExp, (match: RegExpExecArray, scene: Scene) => void];

const STEP_LINES: Line[] = [
  // Terraform 0.11
  [
    /^\[walk(Apply|Refresh)\] Entering eval tree: (data\.)?(\S+)$/,
    ([, walk, data, name], { record, runs }) => {
      if (!isResourceAddress(name)) return;
      const { steps } = runs.current;
      if (walk === "Apply") steps.enter(name, record.first);
      else if (data) steps.mark({ address: data + name, kind: "refresh", edge: "start" }, record.first);
    },
  ],
  [
    /^(.+): applying the planned (Create|Update|Delete) change/,
    ([, address, action], { record, runs }) => {
      if (isResourceAddress(address)) runs.current.steps.markLogged(address, WRITES[action], record.first, record.time);
    },
  ],
  [
    /^vertex "(.+[^)])": visit complete/,
    ([, vertex], { record, runs }) => runs.current.steps.leave(vertexAddress(vertex) ?? "", record.first, record.time),
  ],
];

const LINES: Line[] = [
  [
    new RegExp(`^(Terraform|OpenTofu) version: v?(${VERSION})( dev)?`),
    ([, name, version, dev], { record, runs, versions }) => {
      const run = runs.begin(record.first);
      run.tool = toolNamed(name, dev ? `${version}-dev` : version);
      run.log.hasStart = true;
      versions.addTool(run.tool, "logged");
    },
  ],
  [
    /^CLI command args: \[\]string\{(?:"-[^"]*", )*"([a-z][a-z-]*)"/,
    ([, command], { record, runs }) => {
      runs.current.command = detach(command);
      if (command === "init") runs.current.enter("init", record.first, record.time);
    },
  ],
  [
    /^backend\/local: starting (Plan|Apply|Refresh) operation/,
    ([, operation], { runs }) => {
      runs.current.command ??= operation.toLowerCase();
    },
  ],
  [
    /^backend\/local: plan operation completed/,
    (_, { runs }) => {
      runs.current.reached ??= "planned";
    },
  ],
  [
    /^Starting graph walk: walk(Validate|Refresh|PlanDestroy|Plan|Apply|Destroy|Import)/,
    ([, walk], { record, runs }) => runs.current.enter(WALKS[walk], record.first, record.time),
  ],

  [
    /^(?:(?:provider|plugin): )?starting plugin(?:: path=(.*?)(?: args=.*)?)?$/,
    ([, given], { record, runs, versions }) => {
      const path = given ?? fieldText(record, "path") ?? "";
      versions.addBinary(path);
      const provider = providerOfBinary(path);
      if (provider !== undefined) runs.current.providerStarts.begin(provider, record);
    },
  ],
  [/^Provider \S+\/([a-z\d-]+) is overridden /, ([, name], { versions }) => versions.markDevelopment(name)],
  [/^checking for provider in .*/, ([line], { versions }) => versions.addPlatform(line)],
  [
    /^(?:(?:provider|plugin): )?plugin (?:process )?exited/,
    (_, { record, runs: { current: run }, versions }) => {
      const path = fieldText(record, "plugin") ?? fieldText(record, "path") ?? "";
      versions.addBinary(path);
      // One provider is shut down as soon as its own work is done, while another may hang.
      const provider = providerOfBinary(path);
      if (provider !== undefined) run.liveProviders.delete(provider);
      if (provider !== undefined && run.log.hasStart && run.phases.length === 0)
        run.providerStarts.endSchema(provider, record);
      run.namesExits ||= provider !== undefined;
      run.log.hasEnd = !run.namesExits || run.liveProviders.size === 0;
    },
  ],
  [
    /^(?:(?:terraform|tofu): Stop called|running operation was forcefully cancel|backend\/local: \w+ operation was force-cancel)/,
    (_, { record, runs }) => {
      runs.current.interruptedAt ??= record.first;
    },
  ],
  [
    /^command: asking for input: "(?:\\n)?Do you (?:really )?want to (?:perform|destroy)/,
    (_, { runs }) => {
      runs.current.asked = true;
    },
  ],
  [
    /^Planning encountered errors/,
    (_, { runs }) => {
      runs.current.saidFailed = true;
    },
  ],
];

/** Rejects nearly all of core's chatter at its first letters. */
const OF_THE_RUN =
  /^(?:(?:Terraform|OpenTofu) version|CLI command|(?:terraform|tofu): Stop|running operation|command: asking|Planning enc|backend\/local: (?:starting|\w+ operation)|Starting graph|Provider [^"]|checking for provider |(?:provider: |plugin: )?(?:starting plugin|plugin (?:process )?exited))/;
/** Each walk says this of each node of its graph, so at DEBUG it is the one line that names every resource. */
const GRAPH_NODE = /^(?:Reference|Provider)Transformer: "(.{1,1000}?)" (?:references: |\(\*)/;
const MAX_LINE = 2000;

export function readCoreLine(record: LogRecord, runs: RunSequence, versions: Versions): void {
  const { text } = record.message;
  const node = GRAPH_NODE.exec(text)?.[1];
  if (node !== undefined) addGraphNode(node, runs.current);
  const ofStep =
    text[0] === "[" || (text[text.length - 1] === "e" && /(?: change|": visit complete)$/.test(text.slice(-20)));
  if (!ofStep && !OF_THE_RUN.test(text)) return;
  const line = text.slice(0, MAX_LINE);
  for (const { 0: pattern, 1: handle } of ofStep ? STEP_LINES : LINES) {
    const match = pattern.exec(line);
    if (!match) continue;
    handle(match, { record, runs, versions });
    if (!ofStep) runs.current.addLandmark(record.first, record.last);
    return;
  }
}

function addGraphNode(node: string, { graphAddresses }: RunDraft): void {
  const address = vertexAddress(node);
  if (address !== undefined && !graphAddresses.has(address)) graphAddresses.add(detach(address));
}
