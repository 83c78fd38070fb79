import type { Json } from "../../protocol/json.js";
import type { Confirmation } from "../../protocol/turn-event.js";
import { fold, spellOut } from "../../search/words.js";
import { type Translations, translation } from "../../tool/translate.js";
import { baseLanguage, CATALOGUES } from "./index.js";
import type { PlainAnswers } from "./phrases.js";

/**
 * How a message answers a yes-or-no question. `yes_and` opens with a yes and says more, such as "yes, but on Tuesday".
 * `unclear` can mean either, such as "cancel it" when the question is whether to cancel.
 */
export type Answer = "yes" | "no" | "yes_and" | "unclear" | "repeat" | "question";

/** What is to be approved, as a yes may repeat it: the tool's names, and the values that each stand for the whole call. */
export interface Action {
  names: string[];
  values: string[];
}

type Kind = keyof PlainAnswers;

interface Phrase {
  phrase: string;
  kind?: Kind;
}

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
function phrasesIn(text: string, language: string): Phrase[] {
  meanings ??= readCatalogues();
  const words = wordsIn(text);
  const found: Phrase[] = [];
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
  const meaningful = (written: string): Phrase[] =>
    phrasesIn(written, language).filter(({ kind }) => kind !== "fillers");
  const said = meaningful(start);
  const isRepeated = repeatsName(action?.names ?? [], language);
  if (isWhole && said.length > 0 && said.every(isNo))
    return said.every(isRepeated) && wordsIn(text).length > 1 ? "unclear" : "no";
  if (said[0]?.kind === "yes") {
    const rest = withoutValue(start, action?.values ?? [], language);
    const more = meaningful(rest).filter((one) => one.kind !== "yes" && !isRepeated(one));
    if (isWhole && more.length === 0) return "yes";
    if (!more.some(isNo)) return "yes_and";
  }
  const asked = meaningful(start.replace(new RegExp(ASKS, "g"), " "));
  if (isWhole && asked.length > 0 && asked.every(({ kind }) => kind === "repeat")) return "repeat";
  return isQuestion(text) ? "question" : undefined;
}

export function isQuestion(text = ""): boolean {
  return ASKS.test(text);
}

/** Whether a message says yes or no and nothing else. */
export function plainAnswer(text: string, language: string): "yes" | "no" | undefined {
  const answer = text.length > LONGEST_ANSWER ? undefined : readAnswer(text, language);
  return answer === "yes" || answer === "no" ? answer : undefined;
}

/** A member of a list may be the only one that is wanted, and one of two numbers may correct the other. So neither counts. */
export function actionOf(
  { tool, arguments: args }: Confirmation,
  displayName = tool,
  translations?: Translations,
  language?: string,
): Action {
  const translated = (text: string): string[] => [text, translation(translations, text, language) ?? text];
  const singles = (value: Json): string[] => {
    if (typeof value !== "object" || value === null) return [String(value)];
    return Array.isArray(value) && value.length > 1 ? [] : Object.values(value).flatMap(singles);
  };
  const values = singles(args);
  const numbers = values.filter((value) => /^[\d.]{1,4}$/.test(value));
  return {
    names: [tool, ...translated(displayName)],
    values: values.filter((value) => numbers.length < 2 || !numbers.includes(value)).flatMap(translated),
  };
}

function isNo({ kind }: Phrase): boolean {
  return kind === "no" || kind === "cancel";
}

/** Tells the words that say the action's name again. "Cancel" does that, in any language, if a name starts or ends with it. */
function repeatsName(names: string[], language: string): (said: Phrase) => boolean {
  const read = names.map((name) => phrasesIn(spellOut(name), language));
  const cancels = read.some((words) => words[0]?.kind === "cancel" || words.at(-1)?.kind === "cancel");
  return ({ phrase, kind }) =>
    kind ? kind === "cancel" && cancels : read.flat().some((word) => word.phrase === phrase);
}

/** The text without one value that it repeats whole. A part of a value, or two values in another order, may change the call. */
function withoutValue(text: string, values: string[], language: string): string {
  const spaced = (written: string): string => ` ${wordsIn(written).join(" ")} `;
  const said = spaced(text);
  const repeated = values.find(
    (value) =>
      value.length <= LONGEST_ANSWER &&
      said.includes(spaced(value)) &&
      phrasesIn(value, language).some(({ kind }) => !kind),
  );
  return repeated ? said.replace(spaced(repeated), " ") : text;
}
