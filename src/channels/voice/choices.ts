import type { Message } from "../../api/messages.js";
import { voicePhrases } from "./phrases.js";
import { sayable } from "./sayable.js";

const MOST_TO_SAY_BACK = 4;
/** Up to four words and no digit, so that a caller can say it back and be transcribed the same. */
const EASY_TO_SAY = /^[^\s\d]+(?: [^\s\d]+){0,3}$/;

export interface SpokenChoices {
  words: string;
  /** The labels in the order of their numbers. Empty when no number is spoken. */
  numbered: string[];
}

/** A message's choices for a voice: a few short ones as a sentence, and others each with a number. */
export function speakChoices(
  { choices = [], offer }: Pick<Message, "choices" | "offer">,
  language: string,
): SpokenChoices {
  // The message has just asked about its one offer, and a yes takes it.
  if (choices.length <= (offer ? 1 : 0)) return { words: "", numbered: [] };
  const { sayChoice, keyChoice } = voicePhrases(language);
  const labels = choices.map(({ label }) => label);
  const said = labels.map((label) => sayable(label.replace(/ ?[·•] ?/g, ", "), language).replace(/[.,;:!?…।]+$/, ""));
  const isEasy = labels.length <= MOST_TO_SAY_BACK && labels.every((label) => EASY_TO_SAY.test(label));
  // "For 4, press 2" would leave a caller's "2" in doubt.
  if (isEasy || labels.some((label) => /^\d\d?$/.test(label))) {
    const list = new Intl.ListFormat(language, { type: "disjunction" }).format(said);
    return { words: sayChoice.replace("{}", () => list), numbered: [] };
  }
  const lines = said.map((label, index) =>
    keyChoice[index === 0 ? 0 : 1].replace("#", String(index + 1)).replace("{}", () => label),
  );
  return { words: lines.join(" "), numbered: labels };
}

/** The label whose number is all that a caller said, as in "two" or "number 2, please". */
export function labelAtNumber(text: string, numbered: string[], language: string): string | undefined {
  const { aroundNumber, digits } = voicePhrases(language);
  const around = new RegExp(`(?<![\\p{L}\\p{M}])(?:${aroundNumber})(?![\\p{L}\\p{M}])|[.,!?।]`, "giu");
  const said = text.replace(around, " ").trim();
  const names = digits.split(" ");
  return numbered.find((_, index) =>
    new RegExp(`^(?:${index + 1}|${names[index + 1] ?? index + 1})$`, "iu").test(said),
  );
}
