// For `npm install --global GIT_URL`, npm builds in a temporary clone, and by mistake installs that clone globally
// too: as a link, in the place where the real package is about to go. The package would be unpacked through the link
// and deleted with the clone. This puts an empty folder back.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const clone = realpathSync(".");
const modules = join(process.env.npm_config_global_prefix ?? "", process.platform === "win32" ? "" : "lib");
const installed = join(modules, "node_modules", "tfsift");
// npm runs `prepare` twice. It sets this variable the first time, while it still needs the link.
const isPacking = process.env._PACOTE_NO_PREPARE_ === undefined && basename(clone).startsWith("git-clone");

if (isPacking && existsSync(installed) && lstatSync(installed).isSymbolicLink() && realpathSync(installed) === clone) {
  unlinkSync(installed);
  mkdirSync(installed);
}
