import type { TurnEvent } from "./turn-event.js";

export type TextEvent = Extract<TurnEvent, { type: "text" | "text_withdrawn" }>;

/** A reply's text after one more event. Whatever joins a reply's text does it with this. */
export function textAfter(text: string, event: TextEvent): string {
  return event.type === "text" ? text + event.text : text.slice(0, Math.max(0, text.length - event.length));
}

/** The same events as if the withdrawn text had never been written. */
export function withoutWithdrawn<Event extends TurnEvent | { type: "turn_started" }>(events: Event[]): Event[] {
  const kept: Event[] = [];
  for (const event of events) {
    if (event.type !== "text_withdrawn") {
      kept.push(event);
      continue;
    }
    for (let at = kept.length - 1, length = event.length; at >= 0 && length > 0; at--) {
      const earlier = kept[at];
      if (earlier?.type !== "text") continue;
      const text = textAfter(earlier.text, { type: "text_withdrawn", length });
      length -= earlier.text.length;
      kept.splice(at, 1, ...(text ? [{ ...earlier, text }] : []));
    }
  }
  return kept;
}
