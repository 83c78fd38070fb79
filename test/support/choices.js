import { onTestFinished, vi } from "vitest";
import { TurnLog } from "../../src/assistant/turn/log.js";

/** Nothing in the test shops answers this, so a person is offered. */
export const UNKNOWN = "Which planet has the most moons?";
export const TALK = "Talk to a person";

export const ORDERS = [
  "ORD-4821 · Monstera in a terracotta pot · 12 March",
  "ORD-7733 · Two ferns · 2 March",
  "ORD-1290 · Seeds",
];

/** Makes the next turn in this process offer these, so that a surface is tested with any labels. Each is a label or a whole choice. */
export function offerNext(choices) {
  const spy = vi.spyOn(TurnLog.prototype, "close").mockImplementationOnce(function () {
    spy.mockRestore();
    this.offer(choices.map((choice) => (typeof choice === "string" ? { label: choice } : choice)));
    return this.close();
  });
  onTestFinished(() => spy.mockRestore());
}

/** The labels that the assistant has taken as picked, in all conversations. */
export async function picksOn({ services: { store } }) {
  const rows = await store.db.selectFrom("history").select("entries").orderBy("position").execute();
  return rows.flatMap(({ entries }) => JSON.parse(entries)).flatMap(({ picked, content }) => (picked ? content : []));
}
