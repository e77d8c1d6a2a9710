// For `npm install --global GIT_URL`, npm builds in a temporary clone, and by mistake installs that clone globally
// too: as a link, in the place where the real package is about to go. The package would be unpacked through the link
// and deleted with the clone. This puts an empty folder back.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join, sep } from "node:path";

const { INIT_CWD = ".", npm_config_cache: cache = ".", npm_config_global_prefix: prefix = "" } = process.env;
const clone = realpathSync(".");
const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "tfsift");

const isLinked = existsSync(installed) && lstatSync(installed).isSymbolicLink() && realpathSync(installed) === clone;
// A link to any other folder is one that the user asked for.
const isTemporary = existsSync(cache) && clone.startsWith(realpathSync(cache) + sep);
// `prepare` runs twice. The first time is under an npm that was started in the clone, and still needs the link.
const isPacking = realpathSync(INIT_CWD) !== clone;

if (isLinked && isTemporary && isPacking) {
  unlinkSync(installed);
  mkdirSync(installed);
}
