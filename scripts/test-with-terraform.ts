// Finds or installs real Terraform, OpenTofu and providers, then runs `e2e/terraform` where only loopback exists.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { findOnPath } from "../cli/programs";
import { ROOT } from "./run";

const PACKAGES = [
  "terraform=1.15.5",
  "opentofu=1.11.5",
  "terraform-provider-aws=5.100.0",
  "terraform-provider-github=5.45.0",
  "terraform-provider-gitlab=16.4.1",
  "bubblewrap",
];

/** Each runs the command after it in a network namespace of its own, with loopback up. */
const CONFINEMENTS = [
  ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"],
  ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"],
];

/** Gives their prefix. */
function installPackages(micromamba: string): string {
  const digest = createHash("sha256").update(PACKAGES.join()).digest("hex").slice(0, 8);
  const prefix = join(ROOT, "node_modules", ".cache", `terraform-${digest}`);
  if (existsSync(join(prefix, "bin", "tofu"))) return prefix;
  console.error(`Installing from conda-forge: ${PACKAGES.join(" ")}`);
  const args = [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...PACKAGES,
  ];
  if (spawnSync(micromamba, args, { stdio: "inherit" }).status !== 0) throw new Error("micromamba failed.");
  return prefix;
}

function skip(reason: string): number {
  console.error(`SKIPPED: the tests with real Terraform. ${reason}`);
  return 0;
}

function runTests(): number {
  if (process.platform !== "linux") return skip("They need Linux.");
  const micromamba = process.arch === "x64" && findOnPath(["micromamba"]);
  if (micromamba) process.env.PATH = [join(installPackages(micromamba), "bin"), process.env.PATH].join(delimiter);
  const tool = findOnPath(["terraform", "tofu"]);
  if (!tool)
    return skip(
      "Put micromamba on the PATH, or terraform or tofu with TFSIFT_PLUGIN_DIR set to a mirror of providers.",
    );
  const confinement = CONFINEMENTS.find(([program, ...args]) => spawnSync(program, [...args, "true"]).status === 0);
  if (!confinement) return skip("Neither bwrap nor unshare could make a network namespace.");

  const [program, ...args] = confinement;
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  const plugins = process.env.TFSIFT_PLUGIN_DIR ?? join(dirname(tool), "..", "plugins");
  const env = { ...process.env, TFSIFT_SUITE: "terraform", TFSIFT_PLUGIN_DIR: plugins, CHECKPOINT_DISABLE: "1" };
  const command = [...args, process.execPath, playwright, "test", ...process.argv.slice(2)];
  return spawnSync(program, command, { cwd: ROOT, stdio: "inherit", env }).status ?? 1;
}

process.exitCode = runTests();
