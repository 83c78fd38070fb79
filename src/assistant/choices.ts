import type { AssistantEntry, History, OfferedChoice } from "../protocol/history.js";
import { LONGEST_LABEL, MOST_CHOICES } from "../protocol/turn-event.js";
import { plainAnswer } from "./phrases/plain-answer.js";
import { inline } from "./wording/inline.js";

/** The choices as they are shown: each label on one short line, and no two alike. A person is always among them. */
export function fitToShow(choices: OfferedChoice[], language: string): OfferedChoice[] {
  const byLabel = new Map<string, OfferedChoice>();
  for (const choice of choices) {
    const label = shortened(inline(choice.label));
    // A button that says yes could be pressed later, when an approval is open.
    const isUsable = keyOf(label) && plainAnswer(label, language) !== "yes";
    if (isUsable && !byLabel.has(keyOf(label))) byLabel.set(keyOf(label), { ...choice, label });
  }
  const all = [...byLabel.values()];
  const person = all.filter((choice) => choice.person);
  return [...all.filter((choice) => !choice.person).slice(0, MOST_CHOICES - person.length), ...person];
}

export function numberedList(choices: OfferedChoice[]): string {
  return choices.map(({ label }, index) => `${index + 1}. ${label}`).join("\n");
}

/** The choice of the last reply that a message picks: by its label, or by its number where numbers were shown. */
export function pickedIn(history: History, text: string): OfferedChoice | undefined {
  const { choices = [], numbered } = lastReply(history) ?? {};
  if (choices.length === 0 || text.length > 2 * LONGEST_LABEL) return undefined;
  const key = keyOf(text);
  const atNumber = numbered
    ? choices.find(({ label }, index) => key === `${index + 1}` || key === keyOf(`${index + 1}. ${label}`))
    : undefined;
  return choices.find(({ label }) => keyOf(label) === key) ?? atNumber;
}

/** Whether a message is the label of a choice in any reply. */
export function wasOffered(history: History, text: string): boolean {
  const key = keyOf(text);
  return history.some(
    (entry) => entry.role === "assistant" && entry.choices?.some(({ label }) => keyOf(label) === key),
  );
}

/** The reply to the visitor's last message. A late result or a server's own line after it leaves its choices open. */
function lastReply(history: History): AssistantEntry | undefined {
  const entry = history.findLast((one) =>
    one.role === "assistant"
      ? one.choices || !(one.unprompted || one.verification || one.cancels)
      : one.role !== "tool",
  );
  return entry?.role === "assistant" ? entry : undefined;
}

function shortened(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1).replace(/\p{Cs}$/u, "")}…` : label;
}

/** Letter case, spaces and punctuation make no difference to a label. */
function keyOf(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}\p{S}]+/gu) ?? []
  ).join(" ");
}
