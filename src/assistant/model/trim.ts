import type { DraftMessage } from "../turn-view.js";

/** A message's share of the wire format. */
const FRAME_BYTES = 16;
/** The last exchange or two, which the next message most likely refers to. */
const RECENT_MESSAGES = 6;
const SHORTEST_RESULT_BYTES = 1000;
const LEFT_OUT = "This result is no longer shown. Call the tool again if it is needed.";
const CUT = "\n(The rest of this result is left out.)";

/**
 * Fits a conversation into `room` bytes. Old results go first, then old messages, then the ends of recent results, then
 * recent messages. The visitor's present message always stays, and a call is never parted from its result.
 */
export function trim(earlier: DraftMessage[], current: DraftMessage[], room: number): DraftMessage[] {
  const messages = [...earlier, ...current];
  const sizes = messages.map(sizeOf);
  const over = sizes.reduce((sum, size) => sum + size, 0) - room;
  const recent = earlier.length - RECENT_MESSAGES;
  // In steps, so that the start of the prompt stays the same for many turns and a provider's cache still hits.
  const step = Math.max(room / 4, 1);
  const spare = over > 0 ? Math.ceil(over / step) * step - over : 0;
  let excess = over;
  let start = 0;

  function shorten(end: number, goal: number, shorter: (content: string) => { content: string; note?: string }): void {
    for (let index = start; index < end && excess > goal; index++) {
      const message = messages[index];
      if (message?.role !== "tool") continue;
      const replacement = { ...message, ...shorter(message.content) };
      const saved = (sizes[index] ?? 0) - sizeOf(replacement);
      if (saved <= 0) continue;
      messages[index] = replacement;
      sizes[index] = sizeOf(replacement);
      excess -= saved;
    }
  }

  /** Providers want a conversation to start with the visitor. */
  function drop(end: number, goal: number): void {
    while ((start < end && excess > goal) || messages[start]?.role !== "user") excess -= sizes[start++] ?? 0;
  }

  function cut(content: string): string {
    const bytes = Buffer.from(content);
    return (
      bytes.toString("utf8", 0, Math.max(bytes.length - Math.ceil(excess) - CUT.length - 3, SHORTEST_RESULT_BYTES)) +
      CUT
    );
  }

  shorten(recent, -spare, () => ({ content: "", note: LEFT_OUT }));
  drop(recent, -spare);
  shorten(messages.length, 0, (content) => ({ content: cut(content) }));
  drop(earlier.length, 0);
  return messages.slice(start);
}

function sizeOf(message: DraftMessage): number {
  const call = message.role === "assistant" && message.call ? JSON.stringify(message.call.arguments).length : 0;
  return Buffer.byteLength(message.content) + (message.note?.length ?? 0) + call + FRAME_BYTES;
}
