import { on } from "node:events";
import { setImmediate } from "node:timers/promises";
import type { SourceKind, SourceProblem } from "../../api/knowledge.js";
import type { Download, Validators } from "../../egress/download.js";
import type { EgressError } from "../../egress/egress-error.js";
import type { Transport } from "../../egress/transport.js";
import { maxDocumentBytes } from "../../search/documents/document.js";
import type { UrlContents } from "../../search/documents/read-url.js";
import type { DocumentPassage } from "../../search/documents/split.js";
import { startWorker } from "../../worker.js";

export interface ReaderInput {
  kind: SourceKind;
  name: string;
  url: string | null;
  bytes?: Uint8Array;
  crawl: boolean;
  /** The last reading's `visits`. */
  lastVisits?: Uint8Array;
  /** The time, and whether the schedule asked for this reading. */
  now: number;
  isScheduled: boolean;
}

/** The first passage of a page from an address says which addresses led to that page. */
export type StoredPassage = DocumentPassage & { via?: string[] };

export interface Tally extends Pick<UrlContents, "failed"> {
  /** The URLs of the pages that were read. */
  read: Set<string | undefined>;
  /** The pages that have not changed, each with its `via`. Their passages are not among the pieces or the counts. */
  unchanged: Map<string, string[] | undefined>;
  /** Which version of each page this is, packed for the next reading. */
  visits?: Uint8Array;
  documents: number;
  passages: number;
  characters: number;
  problems: SourceProblem[];
}

export interface Reading extends Tally {
  /** JSON arrays of passages. */
  pieces: string[];
}

export type Question =
  | { type: "download"; url: string; unless?: Validators }
  | { type: "progress"; done: number; total: number }
  | { type: "piece"; piece: string }
  | { type: "end"; tally: Tally };

export interface Answer {
  id: number;
  download?: Download;
  error?: { message: string; status?: number };
}

interface ReaderOptions {
  transport: Transport;
  signal: AbortSignal;
  onProgress(done: number, total: number): Promise<void>;
}

/** Parses and splits a source in a thread of its own. The thread dials nothing: its downloads are made here. */
export async function readInThread(
  input: ReaderInput,
  { transport, signal, onProgress }: ReaderOptions,
): Promise<Reading> {
  // Joining a large file and copying it to the thread are each as much as one round of the event loop should do.
  await setImmediate();
  const worker = startWorker("workspace/knowledge/reader-thread.js", input);
  const answer = (message: Answer): void => worker.postMessage(message);
  const pieces: string[] = [];
  let crashed = false;
  worker.on("error", () => {
    crashed = true;
  });
  try {
    for await (const [{ id, ...asked }] of on(worker, "message", { signal, close: ["exit"] })) {
      const question = asked as Question;
      if (question.type === "end") return { ...question.tally, pieces };
      if (question.type === "download") {
        transport.download(question.url, { maxBytes: maxDocumentBytes, signal, unless: question.unless }).then(
          (download) => answer({ id, download }),
          ({ message, status }: EgressError) => answer({ id, error: { message, status } }),
        );
        continue;
      }
      if (question.type === "piece") pieces.push(question.piece);
      else await onProgress(question.done, question.total);
      answer({ id });
    }
    throw new Error("The reading ended early.");
  } catch (error) {
    // What ends the thread, such as running out of memory, would end it on every other try.
    if (!crashed) throw error;
    const problems = [{ document: input.name, reason: `it could not be read (${(error as Error).message}).` }];
    return {
      documents: 0,
      passages: 0,
      characters: 0,
      problems,
      pieces: [],
      read: new Set(),
      unchanged: new Map(),
      failed: new Map(),
    };
  } finally {
    await worker.terminate();
  }
}
