import { writeFileSync } from "node:fs";
import { Problem } from "../../lib/base/errors";
import { compareOutcomes, isFailure } from "../../lib/repro/replay/compare";
import { completeProject } from "../../lib/repro/replay/complete";
import { Recording } from "../../lib/repro/replay/recording";
import { printable } from "../../lib/share/printable";
import { EXIT } from "../exit";
import type { ReplayOptions } from "../options";
import { print } from "../output";
import { exitOnSignals } from "../private-folder";
import { type Bundle, openBundle } from "../replay/bundle";
import { createAuthority } from "../replay/certificates";
import { findTool, Planner } from "../replay/planner";
import { choosePlugins, type Plugin } from "../replay/plugins";
import { ReplayProxy } from "../replay/proxy";
import { missText, resultJson, resultText } from "../replay/result";
import { Scratch, type Variables } from "../replay/scratch";
import { attachedProviders, exportLines, givenVariables } from "../replay/variables";
import { Status } from "../status";
import { Screen } from "../terminal/screen";

const NO_CERTIFICATE_FILE =
  "On macOS and Windows, most providers ignore SSL_CERT_FILE, and so do not accept the proxy's certificate. " +
  "Replay in a Linux container or in WSL, or turn off the check of certificates with the provider's own variable, by --env.";
const DISTRUSTED =
  "The provider did not accept the proxy's certificate. If it has a variable for a CA file, set that to ca.pem with --env.";
const ATTACHED_FIRST =
  "TF_REATTACH_PROVIDERS names a running provider, which may use your credentials and reach the real API. " +
  "Run tfsift replay BUNDLE --serve --keep DIR once, start the provider with the variables that it prints, and replay with --keep DIR.";

interface Stage {
  bundle: Bundle;
  scratch: Scratch;
  proxy: ReplayProxy;
  recording: Recording;
  given: Variables;
  options: ReplayOptions;
  status: Status;
}

export async function replay(path: string, options: ReplayOptions): Promise<void> {
  const status = new Status();
  const given = givenVariables(options.env ?? []);
  const bundle = await openBundle(path, status);
  const isAttached = attachedProviders(bundle.project.providers, given).names.length > 0;

  exitOnSignals();
  const scratch = new Scratch(options.keep);
  if (isAttached && !options.serve && !scratch.identity) throw new Problem("bad-request", ATTACHED_FIRST);
  for (const gap of bundle.missing) status.note(`the reporter's log falls short: ${gap}`);
  if (process.platform === "darwin" || process.platform === "win32") status.note(NO_CERTIFICATE_FILE);

  const authority = scratch.identity?.authority ?? (await createAuthority());
  const recording = new Recording(bundle.calls);
  const proxy = new ReplayProxy(recording, authority);
  await proxy.listen(scratch.identity?.port);
  scratch.writeIdentity({ port: proxy.port, authority });
  const stage = { bundle, scratch, proxy, recording, given, options, status };
  if (options.serve) return serve(stage);
  await plan(stage).finally(() => proxy.close());
}

async function serve({ scratch, proxy, given, status }: Stage): Promise<void> {
  const screen = new Screen(process.stderr, process.env);
  proxy.onMiss = (miss) => process.stderr.write(missText(miss, screen));
  await print(exportLines({ ...given, ...scratch.providerVariables(proxy.address) }));
  status.note(`answering on ${proxy.address} until Ctrl+C. Requests without a recorded answer are listed here.`);
}

async function plan(stage: Stage): Promise<void> {
  const { bundle, proxy, recording, options } = stage;
  const { expected } = bundle;
  const { planner, plugins } = await prepare(stage);
  const { text, outcome: actual } = await planner.plan();
  const comparison = compareOutcomes(expected, actual);
  const { answered, misses } = recording;
  // A provider that never reached the proxy has shown nothing, least of all a fix.
  if (!comparison.reproduced && isFailure(actual) && (proxy.isDistrusted || answered + misses.length === 0)) {
    const cause = proxy.isDistrusted
      ? DISTRUSTED
      : "The plan failed before its first request. If a setting is missing, give it with --env.";
    throw new Problem("bad-request", `${cause}\n\n${text}`);
  }
  if (!comparison.reproduced) process.exitCode = EXIT.found;
  const result = { ...comparison, text, expected, actual, plugins, answered, misses };
  if (options.json) return print([`${printable(JSON.stringify(resultJson(result), null, 2))}\n`]);
  return print(resultText(result, new Screen(process.stdout, process.env)));
}

/** The project is written twice: first to ask for the providers' schemas, then completed by them. */
async function prepare({
  bundle,
  scratch,
  proxy,
  given,
  options,
  status,
}: Stage): Promise<{ planner: Planner; plugins: Plugin[] }> {
  const { project, calls } = bundle;
  const tool = findTool(options.tool, bundle.tool);
  const attached = attachedProviders(project.providers, given);
  const plugins = await choosePlugins(project.providers, {
    ...options,
    tool,
    folder: scratch.file("plugins"),
    attached: attached.names,
    status,
  });
  const variables = { ...given, ...scratch.variables(proxy.address), ...attached.variables };
  const planner = new Planner(tool, scratch, variables, options.timeout);

  scratch.writePlugins(plugins);
  scratch.writeProject(project);
  const schemas = await planner.schemas();
  scratch.writeProject(
    completeProject(project, { schemas, calls, variables: Object.keys(given), proxy: proxy.address }),
  );
  if (options.keep !== undefined)
    writeFileSync(scratch.file("variables.sh"), exportLines({ ...variables, TMPDIR: scratch.file("home") }).join(""));
  return { planner, plugins };
}
