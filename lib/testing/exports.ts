import { gunzipSync, unzipSync } from "fflate";
import type { Session } from "../engine/session";
import { prepareExport } from "../share/export";
import type { ExportRequest, Selection } from "../share/request";

export function selecting(choice: Partial<Selection>): Selection {
  return { resources: [], providers: [], findings: [], ...choice };
}

export async function collect(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of chunks) parts.push(new Uint8Array(chunk));
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export async function exportBytes(session: Session, request: ExportRequest): Promise<Uint8Array> {
  return collect((await prepareExport(session, request)).bytes());
}

/** What an export holds, unpacked: the text of each file, by its name. */
export async function exportFiles(session: Session, request: ExportRequest): Promise<Record<string, string>> {
  const { fileName, bytes } = await prepareExport(session, request);
  const packed = await collect(bytes());
  const files = fileName.endsWith(".zip")
    ? unzipSync(packed)
    : { [fileName]: request.format === "gzip" ? gunzipSync(packed) : packed };
  return Object.fromEntries(Object.entries(files).map(([name, file]) => [name, new TextDecoder().decode(file)]));
}

export async function exportText(session: Session, request: ExportRequest): Promise<string> {
  return Object.values(await exportFiles(session, request)).join("");
}
