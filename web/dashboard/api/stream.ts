import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { createStore } from "../kit/store.js";
import { type RequestOptions, send } from "./client.js";
import { ApiError } from "./error.js";

const RECONNECT_MS = 2000;

/** Over HTTP/1.1 a browser opens six connections to a host, so a few tabs' streams would stall every other request. */
const inSight = createStore(!document.hidden);
document.addEventListener("visibilitychange", () => inSight.set(!document.hidden));

/** One request whose answer is server-sent events, each a JSON value. Resolves when the stream ends. */
async function stream<Event>(
  method: "GET" | "POST",
  path: string,
  options: RequestOptions & { onOpen?(): void },
  onEvent: (event: Event, id?: string) => void,
): Promise<void> {
  const { body } = await send(method, path, {
    ...options,
    headers: { ...options.headers, accept: "text/event-stream" },
  });
  options.onOpen?.();
  await body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeTo(new WritableStream({ write: ({ data, id }) => onEvent(JSON.parse(data), id) }));
}

/** Follows a stream while mounted and in sight, resuming after its last event when it breaks. Says whether it is connected. */
export function useLive<Event>(path: string | undefined, onEvent: (event: Event) => void): boolean {
  const [connected, setConnected] = useState(false);
  const deliver = useEffectEvent(onEvent);
  const watched = inSight.useValue();
  const last = useRef<{ path: string; id: string }>(undefined);

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;

    async function follow(path: string): Promise<void> {
      while (!signal.aborted) {
        const headers = last.current?.path === path ? { "last-event-id": last.current.id } : undefined;
        const refused = await stream<Event>(
          "GET",
          path,
          { signal, headers, onOpen: () => setConnected(true) },
          (event, id) => {
            if (id) last.current = { path, id };
            deliver(event);
          },
        ).catch((error: unknown) => error instanceof ApiError && (error.status === 403 || error.status === 404));
        if (signal.aborted) return;
        setConnected(false);
        if (refused) return;
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      }
    }
    if (path && watched) void follow(path);
    return () => {
      stop.abort();
      setConnected(false);
    };
  }, [path, watched]);
  return connected;
}
