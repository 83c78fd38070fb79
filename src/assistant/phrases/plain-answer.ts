import { fold } from "../../search/words.js";
import { baseLanguage, CATALOGUES } from "./index.js";
import type { PlainAnswers } from "./phrases.js";

const LONGEST_ANSWER = 80;

/** Only marks that add nothing are dropped: "yes?" and "yes 👎" stay what they are. */
function wordsIn(text: string): string[] {
  const plain = fold(text).replace(/[\s.,!¡।'’-]+|\uFE0F|\p{Emoji_Modifier}|🙂|😊|🙏/gu, (mark) =>
    /^['’]$/.test(mark) ? "" : " ",
  );
  return plain.split(" ").filter(Boolean);
}

let meanings: Map<string, { kind: keyof PlainAnswers; languages: string[] }> | undefined;

function readCatalogues(): NonNullable<typeof meanings> {
  const table: NonNullable<typeof meanings> = new Map();
  for (const [language, { answers }] of CATALOGUES) {
    for (const kind of ["yes", "no", "courtesies"] as const) {
      for (const phrase of answers[kind].split(",").map((written) => wordsIn(written).join(" "))) {
        table.set(phrase, { kind, languages: [...(table.get(phrase)?.languages ?? []), language] });
      }
    }
  }
  return table;
}

/**
 * Whether a message says yes or no and nothing else. "Yes, but on Tuesday" says neither. Single letters count only in
 * the visitor's own language, since "y" is Spanish for "and".
 */
export function plainAnswer(text: string, language: string): "yes" | "no" | undefined {
  if (text.length > LONGEST_ANSWER) return undefined;
  meanings ??= readCatalogues();
  const words = wordsIn(text);
  let answer: "yes" | "no" | undefined;
  for (let start = 0, end = words.length; start < words.length; ) {
    const phrase = words.slice(start, end).join(" ");
    const meaning = meanings.get(phrase);
    if (!meaning || (phrase.length === 1 && !meaning.languages.includes(baseLanguage(language)))) {
      if (--end === start) return undefined;
      continue;
    }
    if (meaning.kind !== "courtesies") {
      if (answer && answer !== meaning.kind) return undefined;
      answer = meaning.kind;
    }
    [start, end] = [end, words.length];
  }
  return answer;
}
