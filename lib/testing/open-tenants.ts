// Apart from the paths, which the browser tests import without the engine.
import { readFileSync } from "node:fs";
import type { Session } from "../engine/session";
import { openTexts } from "./open";
import { TENANTS } from "./tenants";

export function openTenants(paths: readonly string[] = Object.values(TENANTS)): Promise<Session> {
  return openTexts(paths.map((path) => readFileSync(path)));
}
