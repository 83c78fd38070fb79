import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { TURNS_TASK } from "../../workspace/conversations/turns/queue.js";
import { Problem } from "../../workspace/problem.js";
import type { Services } from "../../workspace/services.js";
import { documentOf } from "../http/problem-response.js";

export type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** A round of the event loop that has taken this long over this many requests takes no more, so that timers still run. */
const ROUND = { ms: 500, requests: 100 };

/** A busy server is alive, and whoever watches it must be able to see that. */
const ALWAYS_SERVED = new Set(["/healthz", "/metrics"]);

/** Known by their path, since checking a key or an origin would wait for the very database that is behind. */
const ASKS_FOR_TURN = /^\/(?:api\/v1\/conversations(?:\/[^/]+\/messages)?|widget\/[^/]+\/messages)(?:\?|$)/;

const refusal = (code: string, detail: string): string => JSON.stringify(documentOf(new Problem(503, code, detail)));
const OVERLOADED = refusal("overloaded", "The server is too busy, and did nothing with this. Try again shortly.");
const STOPPING = refusal("stopping", "The server is stopping, and did nothing with this. Try again shortly.");

/** Refuses what the server cannot take on, before any work is spent on it. An open stream does not count. */
export function admitting(serve: Listener, { store, settings, lifetime, metrics }: Services): Listener {
  const isRoundFull = roundWatch();
  let serving = 0;

  /** Storing a message is quick and answering it is not, so a server that took them all would fall ever further behind. */
  const isBehind = (): boolean => store.scheduler.waiting(TURNS_TASK) + store.queued() >= settings.limits.turns_waiting;

  function refusalFor({ method, url = "" }: IncomingMessage): string | undefined {
    if (ALWAYS_SERVED.has(url)) return undefined;
    if (lifetime.stopping.aborted) return STOPPING;
    if (method === "POST" && isBehind() && ASKS_FOR_TURN.test(url)) return OVERLOADED;
    return serving >= settings.limits.requests_at_once || isRoundFull() ? OVERLOADED : undefined;
  }

  return async (request, response) => {
    const refused = refusalFor(request);
    if (refused) {
      const headers = { "content-type": "application/problem+json", "retry-after": "1", "x-request-id": randomUUID() };
      response.writeHead(503, headers).end(refused);
      metrics?.request(0, 503);
      return;
    }
    const startedAt = performance.now();
    serving++;
    try {
      await lifetime.finish(serve(request, response));
    } finally {
      serving--;
      metrics?.request((performance.now() - startedAt) / 1000, response.statusCode);
    }
  };
}

function roundWatch(): () => boolean {
  let requests = 0;
  let startedAt = 0;
  const endRound = (): void => {
    requests = 0;
  };
  return () => {
    if (requests++ === 0) {
      startedAt = performance.now();
      setImmediate(endRound);
    }
    return requests > ROUND.requests && performance.now() - startedAt > ROUND.ms;
  };
}
