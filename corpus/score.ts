import { Command, Option } from "commander";
import { loadCases } from "./cases";
import { PARTS, type Part, scoreCases } from "./scoring/score-cases";

interface Options {
  part?: Part[];
  misses?: boolean;
  min?: string[];
  corpus?: string;
}

async function score(pattern: string | undefined, { part, misses = false, min = [], corpus }: Options): Promise<void> {
  const cases = loadCases(new RegExp(pattern ?? ""), corpus);
  const figures = await scoreCases(cases, part);
  for (const line of figures.table(misses)) console.log(line);

  const shortfalls = min
    .map((floor) => floor.split("="))
    .filter(([figure, least]) => !(figures.percent(figure) >= Number(least)))
    .map(([figure, least]) => `${figure} ${figures.percent(figure).toFixed(1)} < ${least}`);
  console.log([`${cases.length} cases`, ...shortfalls].join("; "));
  if (shortfalls.length > 0 || cases.length === 0) process.exitCode = 1;
}

await new Command("npm run score --")
  .description("Score tfsift against a corpus of labelled logs.")
  .argument("[pattern]", "a regular expression for case names")
  .addOption(new Option("--part <parts...>", "score only these").choices(PARTS))
  .option("--misses", "list every miss")
  .option("--min <figure=percent...>", "exit 1 if that figure is lower, or was not measured")
  .option("--corpus <folder>", "another corpus")
  .action(score)
  .parseAsync();
