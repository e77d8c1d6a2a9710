import { Problem } from "../lib/base/errors";
import type { Assessment } from "./assess";

export type Condition = keyof Pick<Assessment, "lacksInformation" | "hasFinding" | "hasKnownIssue">;

/** The inputs of `action.yml`, and where the job runs. */
export interface ActionSettings {
  apiUrl: string;
  token: string;
  repository: string;
  issue: number;
  /** Paths of packs. */
  config: string[];
  maxBytes: number;
  labels: [label: string, when: Condition][];
}

export function readSettings(env: NodeJS.ProcessEnv): ActionSettings {
  const input = (name: string): string => env[`INPUT_${name.toUpperCase().replaceAll("-", "_")}`]?.trim() ?? "";
  const wholeNumber = (name: string): number => {
    if (/^[1-9]\d*$/.test(input(name))) return Number(input(name));
    throw new Problem("bad-request", `The input ${name} must be a whole number from 1.`);
  };
  const { GITHUB_API_URL: apiUrl, GITHUB_REPOSITORY: repository } = env;
  if (!apiUrl || !repository) throw new Problem("bad-request", "This runs only as a step of GitHub Actions.");
  if (input("token") === "") throw new Problem("bad-request", "The input token is empty.");

  const labels: ActionSettings["labels"] = [
    [input("missing-label"), "lacksInformation"],
    [input("finding-label"), "hasFinding"],
    [input("known-issue-label"), "hasKnownIssue"],
  ];
  return {
    apiUrl,
    repository,
    token: input("token"),
    issue: wholeNumber("issue"),
    config: input("config").match(/\S(?:.*\S)?/g) ?? [],
    maxBytes: wholeNumber("max-megabytes") * 1e6,
    labels: labels.filter(([label]) => label !== ""),
  };
}
