import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useEffectEvent, useState } from "react";
import { type RequestOptions, send } from "./client.js";
import { ApiError } from "./error.js";

const RECONNECT_MS = 2000;

/** One request whose answer is server-sent events, each a JSON value. Resolves when the stream ends. */
export async function stream<Event>(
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

/** Follows a stream while mounted, resuming after its last event when it breaks. Says whether it is connected. */
export function useLive<Event>(path: string | undefined, onEvent: (event: Event) => void): boolean {
  const [connected, setConnected] = useState(false);
  const deliver = useEffectEvent(onEvent);

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const headers: Record<string, string> = {};

    async function follow(path: string): Promise<void> {
      while (!signal.aborted) {
        const refused = await stream<Event>(
          "GET",
          path,
          { signal, headers, onOpen: () => setConnected(true) },
          (event, id) => {
            if (id) headers["last-event-id"] = id;
            deliver(event);
          },
        ).catch((error: unknown) => error instanceof ApiError && (error.status === 403 || error.status === 404));
        if (signal.aborted) return;
        setConnected(false);
        if (refused) return;
        await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      }
    }
    if (path) void follow(path);
    return () => {
      stop.abort();
      setConnected(false);
    };
  }, [path]);
  return connected;
}
