import type { Session } from "../lib/engine/session";
import type { ReproFacts } from "../lib/repro/build/build";
import { type Export, oversizeNotice, prepareExport } from "../lib/share/export";
import { redactionOf } from "../lib/share/material";
import { type NoteReview, reviewNote } from "../lib/share/note";
import { savedPlansOf } from "../lib/share/reproduction";
import type { ExportRequest } from "../lib/share/request";
import { type SliceChoices, sliceChoices } from "../lib/share/slice/choices";
import { readLines } from "../lib/source/source";
import { BlobWriter } from "./blobs";
import { Latest, LatestResult } from "./latest";

/** A longer line is cut in the preview, never in the file. */
const PREVIEW_CHARS = 2000;
const NO_SPACE =
  "The browser has no storage left for a file of this size, which is common in a private window. Free some disk space, make the file smaller, or use the tfsift command.";

export interface SharePreview {
  fileName: string;
  files: { name: string; lines: number }[];
  notices: string[];
  slice: { kept: number; total: number } | undefined;
  repro: ReproFacts | undefined;
}

export interface ShareFile {
  fileName: string;
  /** Whole, readable, and through the final check. */
  blob: Blob;
  verdict: string;
  oversize: string | undefined;
}

export interface ShareApi {
  shareChoices(): Promise<SliceChoices>;
  /** The input from which a reproduction can be made: the last plan's JSON, if there is a log beside it. */
  sharePlanJson(): number | null;
  /** Stops any earlier one. */
  shareNote(note: string): Promise<NoteReview>;
  sharePreview(request: ExportRequest): Promise<SharePreview>;
  shareLines(request: ExportRequest, file: number, from: number, to: number): Promise<{ text: string; cut: number }[]>;
  /** Stops any earlier one. */
  shareBuild(request: ExportRequest): Promise<ShareFile>;
  shareCancel(): void;
}

/** `checkFiles` throws if one has changed. A small one is all in memory, and its old text would pass for the whole. */
export function shareApi(getSession: () => Session, checkFiles: () => void): ShareApi {
  const exports = new LatestResult<Export>();
  const builds = new Latest();
  const notes = new Latest();
  const prepared = (request: ExportRequest): Promise<Export> =>
    exports.get([getSession().sources, JSON.stringify(request)], (signal) =>
      prepareExport(getSession(), request, { signal }),
    );

  return {
    shareChoices: async () => sliceChoices(await getSession().analyse()),
    sharePlanJson() {
      const plans = savedPlansOf(getSession());
      return plans.length < getSession().sources.length ? (plans.at(-1) ?? null) : null;
    },
    shareNote: (note) => reviewNote(getSession(), note, notes.start()),
    async sharePreview(request) {
      const { fileName, contents, notices, slice, repro } = await prepared(request);
      const files = contents.map(({ name, lineCount }) => ({ name, lines: lineCount }));
      return { fileName, files, notices, slice, repro };
    },
    async shareLines(request, file, from, to) {
      const source = (await prepared(request)).contents[file];
      if (!source || from >= source.lineCount) return [];
      const lines = [...readLines(source, [from + 1, Math.min(to, source.lineCount)])];
      return lines.map((line) => ({
        text: line.slice(0, PREVIEW_CHARS),
        cut: Math.max(line.length - PREVIEW_CHARS, 0),
      }));
    },
    async shareBuild(request) {
      const signal = builds.start();
      checkFiles();
      const verdict = redactionOf(getSession()).checkScope().text;
      const made = await prepared(request);
      const blob = await toBlob(made, signal);
      return { fileName: made.fileName, blob, verdict, oversize: oversizeNotice(blob.size) };
    },
    shareCancel: () => builds.stop(),
  };
}

async function toBlob(made: Export, signal: AbortSignal): Promise<Blob> {
  const writer = new BlobWriter(NO_SPACE);
  for await (const bytes of made.bytes()) {
    signal.throwIfAborted();
    writer.write(bytes);
  }
  return writer.finish(made.mediaType);
}
