import type { Session } from "../lib/engine/session";
import { analysisApi } from "./analysis-api";

export interface OpenedLog {
  inputs: { name: string; bytes: number; lines: number }[];
}

export type WorkerApi = ReturnType<typeof analysisApi>;

export function workerApi(getSession: () => Session): WorkerApi {
  return { ...analysisApi(getSession) };
}
