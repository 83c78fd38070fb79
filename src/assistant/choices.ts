import { asciiDigits } from "../extract/digits.js";
import type { AssistantEntry, History, OfferedChoice } from "../protocol/history.js";
import { literally } from "../protocol/markdown/literal.js";
import { LONGEST_LABEL, MOST_CHOICES } from "../protocol/turn-event.js";
import { plainAnswer } from "./phrases/plain-answer.js";
import { inline, unescaped } from "./wording/inline.js";

/** A number as people type it, alone or before its label: `2`, `#2`, `2.`, `2) Blue`. */
const NUMBERED = /^[#(]?(\d\d?)[.):]?(?: (.+))?$/;

/** The choices as they are shown: each label on one short line, and no two alike. A person stays among them, at the end. */
export function fitToShow(choices: OfferedChoice[], language: string): OfferedChoice[] {
  const worded = choices
    .map((choice) => ({ ...choice, label: shortened(unescaped(inline(choice.label.toWellFormed()))) }))
    .filter(({ label }) => wordsIn(label));
  const person = worded.filter((choice) => choice.person).slice(0, 1);
  const answers = worded.map(({ label }) => plainAnswer(label, language));
  // A button that says yes could be pressed later, when an approval is open. Its no would be of no use alone.
  const isYesOrNo = answers.includes("yes") && answers.includes("no");
  const taken = new Set(person.map(({ label }) => keyOf(label)));
  const others = worded.filter(({ label, person }, index) => {
    if (person || isYesOrNo || answers[index] === "yes" || taken.has(keyOf(label))) return false;
    return taken.add(keyOf(label));
  });
  return [...others.slice(0, MOST_CHOICES - person.length), ...person];
}

export function numberedList(choices: OfferedChoice[]): string {
  return choices.map(({ label }, index) => `${index + 1}. ${literally(label)}`).join("\n");
}

export function labelsOf({ choices = [] }: AssistantEntry): string[] {
  return choices.map(({ label }) => label);
}

/** A reply's text without the numbered list of its choices. */
export function textBeforeList({ content, choices = [] }: AssistantEntry): string {
  const list = `\n\n${numberedList(choices)}`;
  return choices.length > 0 && content.endsWith(list) ? content.slice(0, -list.length) : content;
}

/** The choice of the last reply that a message picks: by its label, or by its number where numbers were shown. */
export function pickedIn(history: History, text: string): OfferedChoice | undefined {
  const { choices = [], numbered } = lastReply(history) ?? {};
  if (choices.length === 0 || text.length > 2 * LONGEST_LABEL) return undefined;
  const key = keyOf(text);
  const exact = choices.find(({ label }) => keyOf(label) === key);
  if (exact) return exact;
  const [, number, rest] = (numbered && NUMBERED.exec(key)) || [];
  const atNumber = choices[Number(number) - 1];
  if (atNumber && rest && wordsIn(rest) === wordsIn(atNumber.label)) return atNumber;
  const alike = choices.filter(({ label }) => wordsIn(label) === wordsIn(text));
  if (alike.length > 0) return alike.length === 1 ? alike[0] : undefined;
  return rest ? undefined : atNumber;
}

/** Whether a message is the label of a choice in any reply. */
export function wasOffered(history: History, text: string): boolean {
  const words = wordsIn(text);
  return history.some((entry) => entry.role === "assistant" && labelsOf(entry).map(wordsIn).includes(words));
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

/** Letter case and the amount of space make no difference to a label. */
function keyOf(text: string): string {
  return asciiDigits(text.normalize("NFKC")).toLowerCase().replace(/\s+/g, " ").trim();
}

/** Nor does punctuation, unless it tells two labels apart, as in `C` and `C#`. */
function wordsIn(text: string): string {
  return (keyOf(text).match(/[\p{L}\p{M}\p{N}\p{S}]+/gu) ?? []).join(" ");
}

export function openChoices(history: History): OfferedChoice[] | undefined {
  return lastReply(history)?.choices;
}
