import type { Json } from "../../src/protocol/json.js";

const handlers = new EventTarget();

/** Gives the way to stop. A handler that throws is reported as the page's own error, and stops nothing else. */
export function on(name: string, handler: (data: Json) => void): () => void {
  const listener = (event: Event): void => handler((event as CustomEvent<Json>).detail);
  handlers.addEventListener(name, listener);
  return () => handlers.removeEventListener(name, listener);
}

export function emit(name: string, detail?: Json): void {
  handlers.dispatchEvent(new CustomEvent(name, { detail }));
}

/** For whoever installs the widget. */
export function report(error: unknown): void {
  console.error(`Splicebox: ${(error as Error).message}`);
}
