import { createParser } from "eventsource-parser";
import type { ProblemDocument } from "../../src/api/common.js";
import { context } from "./context.js";
import { endpoint } from "./embed.js";

/** More than two of the server's heartbeats. */
const SILENCE_MS = 50_000;

/** The server has said no, and would say so again. Any other error is worth another try. */
export class Refusal extends Error {
  readonly status: number;

  constructor({ status, detail }: ProblemDocument) {
    super(detail);
    this.status = status;
  }
}

/** A plain POST with no cookie, for which a browser asks no permission first. */
export async function post(path: string, body?: object, init?: RequestInit): Promise<Response> {
  const response = await fetch(new URL(path, endpoint), {
    ...init,
    method: "POST",
    credentials: "omit",
    body: JSON.stringify({ ...context(), ...body }),
  });
  if (response.ok) return response;
  throw response.status < 500 ? new Refusal(await response.json()) : new Error(`HTTP ${response.status}`);
}

/** Resolves when the server ends the stream, and rejects when the connection breaks or goes silent. */
export async function stream<Event>(
  path: string,
  body: object,
  signal: AbortSignal,
  onEvent: (event: Event) => void,
  onAccepted?: (response: Response) => void,
): Promise<void> {
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  signal.addEventListener("abort", abort);
  let timer = setTimeout(abort, SILENCE_MS);
  try {
    const response = await post(path, body, { signal: stop.signal });
    onAccepted?.(response);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    const parser = createParser({ onEvent: ({ data }) => signal.aborted || onEvent(JSON.parse(data)) });
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, SILENCE_MS);
      parser.feed(read.value);
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/** Longer after each failure, and uneven, so that a restarted server is not met by every widget at once. */
export function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.min(200 * 2 ** failures, 8000) * (0.5 + Math.random())));
}

/** Tries until there is no more need, or the server refuses. Gives that refusal. */
export async function persist(
  attempt: () => Promise<void>,
  isOver: (tries: number) => boolean,
): Promise<Refusal | undefined> {
  for (let tries = 1; ; await backOff(tries++)) {
    const error = await attempt().catch((thrown) => thrown);
    if (error instanceof Refusal) return error;
    if (isOver(tries)) return undefined;
  }
}
