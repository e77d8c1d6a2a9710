import { Command, InvalidArgumentError, Option } from "commander";
import { PROFILES } from "../lib/redact/settings";
import { FORMATS } from "../lib/share/request";
import { VERSION } from "../lib/share/version";
import { HELP } from "./help";
import { DEFAULT_PORT } from "./options";

const INPUTS = "logs, plan output or .tf files, plain, gzipped or zipped; none, or -, reads standard input";

/** Each subcommand is imported when it runs, so that none pays for loading another. */
export function createProgram(): Command {
  const program = new Command("tfsift")
    .description("Redact a Terraform or OpenTofu debug log, and find the provider bug in it.")
    .version(VERSION)
    .showHelpAfterError("Add --help for the options and some examples.")
    .addHelpText("after", HELP.tfsift)
    .enablePositionalOptions()
    .exitOverride();

  program
    .command("serve")
    .description("serve the app on 127.0.0.1 and print its address (the default)")
    .option(
      "-p, --port <number>",
      `0 for any free port (default: ${DEFAULT_PORT}, or else any)`,
      wholeNumber(0, 65_535),
    )
    .action(async (options) => (await import("./commands/serve")).serve(options));

  readingCommand(program, "redact", "write the logs with their secrets replaced, line for line")
    .option("-o, --output <file>", "write to this file, gzipped if its name ends in .gz")
    .addOption(new Option("-d, --out-dir <folder>", "write one file for each input").conflicts("output"))
    .action(async (inputs, options) => (await import("./commands/redact")).redact(inputs, options));

  readingCommand(program, "review", "list the words that are left, and what was removed; never a credential")
    .option("--json", "print JSON, with every value")
    .option("-v, --verbose", "list every identifier")
    .action(async (inputs, options) => (await import("./commands/review")).review(inputs, options));

  readingCommand(program, "analyze", "print versions, findings with their evidence, and what is missing")
    .option("--json", "print JSON, with every request and planned change")
    .option("-v, --verbose", "list every resource, piece of evidence and request")
    .addOption(
      new Option("--reply", "print an answer to the reporter, as Markdown").conflicts([
        "json",
        "verbose",
        "run",
        "unredacted",
      ]),
    )
    .addOption(
      new Option("--run <number>", "report on this run of the file alone")
        .argParser(wholeNumber(1, 1_000_000))
        .conflicts("json"),
    )
    .addOption(new Option("--unredacted", "show the real values, for your eyes only").conflicts(["profile", "config"]))
    .addOption(
      new Option("--fail-on <severity>", "exit 1 on a finding this grave or worse").choices([
        "error",
        "warning",
        "info",
      ]),
    )
    .action(async (inputs, options) => (await import("./commands/analyze")).analyze(inputs, options));

  readingCommand(program, "diff", "compare a run that worked with one that did not", [
    "<logs...>",
    "the good log and the bad one, or one file that holds both runs",
  ])
    .usage("[options] <good> [bad]")
    .option("--json", "print JSON")
    .addOption(new Option("--markdown", "print Markdown, for an issue").conflicts("json"))
    .option("-v, --verbose", "list every difference, field and resource")
    .option("--good-run <number>", "only this run of the good log", wholeNumber(1, 1_000_000))
    .option("--bad-run <number>", "only this run of the bad log", wholeNumber(1, 1_000_000))
    .option("--with-good <file>", "the plan's output or another file of the good run (repeatable)", collect)
    .option("--with-bad <file>", "the same for the bad run (repeatable)", collect)
    .action(async (logs, options) => (await import("./commands/diff")).diff(logs, options));

  readingCommand(program, "share", "write a slice, an issue body, a bundle, a HAR file or a go-vcr cassette")
    .addOption(
      new Option("-f, --format <format>", "(default: by the ending of --output, or else log)").choices(FORMATS),
    )
    .option("-o, --output <file>", "write to this file")
    .option("--resource <address>", "slice: what bears on this resource or module (repeatable)", collect)
    .option("--provider <name>", "slice: what bears on this provider (repeatable)", collect)
    .option("--finding <rule|number>", "slice: what bears on this finding of analyze (repeatable)", collect)
    .option("--note <text>", "your own words, for markdown and bundle; redacted too")
    .option("--repro <plan.json>", "bundle: add a reproduction, made from the output of show -json")
    .action(async (inputs, options) => (await import("./commands/share")).share(inputs, options));

  readingCommand(program, "check", "exit 1 if a file still holds something to remove, without printing it").action(
    async (inputs, options) => (await import("./commands/check")).check(inputs, options),
  );

  readingCommand(program, "run", "run terraform, tofu or terragrunt, and write a bundle for a report", [
    "<command...>",
    "after --, such as: terraform plan",
  ])
    .usage("[options] -- <command...>")
    .option("-o, --output <file>", "(default: tfsift-report.zip, or the next free name)")
    .option("--force", "overwrite --output even if it is not a bundle")
    .option("--note <text>", "your own words; redacted too")
    .option("--no-repro", "add no reproduction to the bundle of a plan")
    .passThroughOptions()
    .action(async (command, options) => (await import("./commands/run")).run(command, options));

  program
    .command("replay")
    .description("plan a bundle's reproduction against its recorded traffic, without an account")
    .argument("<bundle>", "made by run, or by share --repro")
    .option("--plugin-dir <folder>", "take providers from here, at any depth (repeatable)", collect)
    .option("--provider <source[@version]>", "install this provider from its registry (repeatable)", collect)
    .option("--env <NAME=VALUE>", "give the provider this variable (repeatable)", collect)
    .option("--tool <program>", "(default: the reporter's, terraform or tofu, or else the other)")
    .option("--keep <folder>", "work in this folder, and leave it")
    .addOption(new Option("--serve", "only run the proxy, and print its variables").conflicts("json"))
    .option("--timeout <seconds>", "stop a plan that takes longer", wholeNumber(1, 86_400), 300)
    .option("--json", "print JSON")
    .addHelpText("after", HELP.replay)
    .action(async (bundle, options) => (await import("./commands/replay")).replay(bundle, options));
  return program;
}

function readingCommand(
  program: Command,
  name: keyof typeof HELP,
  description: string,
  argument: [string, string] = ["[inputs...]", INPUTS],
): Command {
  return program
    .command(name)
    .description(description)
    .argument(...argument)
    .addOption(new Option("--profile <profile>", "what to remove (default: standard)").choices(PROFILES))
    .option(
      "--config <file>",
      "a provider's pack, or settings saved from the app (repeatable; later files win)",
      collect,
    )
    .option(
      "--learn-from <file|folder>",
      "learn what is private from .tf, .tfvars, state, plan or schema files; never written out (repeatable)",
      collect,
    )
    .option("--workers <count>", "threads to use (default: one for each core, up to 8)", wholeNumber(1, 64))
    .option("-q, --quiet", "no progress and no summary on standard error")
    .addHelpText("after", HELP[name]);
}

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
