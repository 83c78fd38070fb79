import { fold, spellOut } from "../../search/words.js";
import { baseLanguage, CATALOGUES } from "./index.js";
import type { PlainAnswers } from "./phrases.js";

/** How a message answers a yes-or-no question. `yes_and` opens with a yes and says more, such as "yes, but on Tuesday". */
export type Answer = "yes" | "no" | "yes_and" | "repeat" | "question";

/** What is to be approved: the tool's names, and the values that were shown. */
export interface Action {
  names: string[];
  values: string[];
}

type Kind = keyof PlainAnswers;

/** Only the start of a longer message is read, and it is never a plain answer. */
const LONGEST_ANSWER = 120;
const LONGEST_PHRASE = 6;
const ASKS = /[?¿؟？]/;

/** Only marks that add nothing are dropped: "yes?" and "yes 👎" stay what they are. */
function wordsIn(text: string): string[] {
  const plain = fold(text).replace(/[\s.,!¡।'’-]+|\uFE0F|\p{Emoji_Modifier}|🙂|😊|🙏/gu, (mark) =>
    /^['’]$/.test(mark) ? "" : " ",
  );
  return plain.split(" ").filter(Boolean);
}

let meanings: Map<string, { kind: Kind; languages: string[] }> | undefined;

function readCatalogues(): NonNullable<typeof meanings> {
  const table: NonNullable<typeof meanings> = new Map();
  for (const [language, { answers }] of CATALOGUES) {
    for (const [kind, phrases] of Object.entries(answers) as [Kind, string][]) {
      for (const phrase of phrases.split(",").map((written) => wordsIn(written).join(" "))) {
        table.set(phrase, { kind, languages: [...(table.get(phrase)?.languages ?? []), language] });
      }
    }
  }
  return table;
}

/**
 * The phrases of a text, longest first. A word that is in no catalogue has no kind. Single letters count only
 * in the visitor's own language, since "y" is Spanish for "and".
 */
function phrasesIn(text: string, language: string): { phrase: string; kind?: Kind }[] {
  meanings ??= readCatalogues();
  const words = wordsIn(text);
  const found: { phrase: string; kind?: Kind }[] = [];
  for (let start = 0, length = LONGEST_PHRASE; start < words.length; length--) {
    const phrase = words.slice(start, start + length).join(" ");
    const meaning = meanings.get(phrase);
    const isForeign = meaning && phrase.length === 1 && !meaning.languages.includes(baseLanguage(language));
    const kind = isForeign ? undefined : meaning?.kind;
    if (!kind && length > 1) continue;
    found.push({ phrase, kind });
    [start, length] = [start + length, LONGEST_PHRASE + 1];
  }
  return found;
}

/** Reads a message as the answer to a question. A yes may repeat the action, as in "Yes, cancel that order". */
export function readAnswer(text: string, language: string, action?: Action): Answer | undefined {
  const start = text.slice(0, LONGEST_ANSWER);
  const isWhole = start === text;
  const meaningful = (written: string): ReturnType<typeof phrasesIn> =>
    phrasesIn(written, language).filter(({ kind }) => kind !== "fillers");
  const said = meaningful(start);
  const [first, ...rest] = said;
  if (isWhole && first && said.every(({ kind }) => kind === "no" || kind === "cancel")) return "no";
  if (first?.kind === "yes") {
    const isRepeated = repeats(action, language);
    const isPlain = rest.every((one) => one.kind === "yes" || isRepeated(one));
    if (isWhole && isPlain) return "yes";
    if (!rest.some((one) => (one.kind === "no" || one.kind === "cancel") && !isRepeated(one))) return "yes_and";
  }
  const asked = meaningful(start.replace(new RegExp(ASKS, "g"), " "));
  if (isWhole && asked.length > 0 && asked.every(({ kind }) => kind === "repeat")) return "repeat";
  return ASKS.test(text) ? "question" : undefined;
}

/** Whether a message says yes or no and nothing else. */
export function plainAnswer(text: string, language: string): "yes" | "no" | undefined {
  const answer = text.length > LONGEST_ANSWER ? undefined : readAnswer(text, language);
  return answer === "yes" || answer === "no" ? answer : undefined;
}

/** Tells the words that only say the action again. "Cancel" does that when the action cancels, in any language. */
function repeats(action: Action | undefined, language: string): (said: { phrase: string; kind?: Kind }) => boolean {
  const names = (action?.names ?? []).flatMap((name) => phrasesIn(spellOut(name), language));
  const values = (action?.values ?? []).flatMap((value) => wordsIn(value.slice(0, LONGEST_ANSWER)));
  return ({ phrase, kind }) => {
    if (kind === "cancel") return names.some((word) => word.kind === "cancel");
    return !kind && (names.some((word) => word.phrase === phrase) || values.includes(phrase));
  };
}
