import { matchLanguage } from "../../protocol/language.js";
import { STOP_WORDS } from "../../search/stop-words.js";
import { wordSet, wordsOf } from "../../search/words.js";
import { baseLanguage } from "./index.js";

const SAMPLE_CHARACTERS = 400;

/** Enough by themselves to tell the language of a first message. */
const GREETINGS: Record<string, Set<string>> = {
  de: wordSet("hallo guten servus moin"),
  es: wordSet("hola buenas buenos"),
  fr: wordSet("bonjour bonsoir salut"),
  pt: wordSet("olá oi bom boa"),
  uk: wordSet("привіт вітаю добрий доброго"),
  hi: wordSet("नमस्ते नमस्कार"),
};

/**
 * The language that a message is clearly in, if any. The bar is higher once a conversation has a language, so that an
 * "ok", an order number or a product's name does not change it. It is lower for a language that the workspace offers.
 */
export async function detectLanguage(
  text: string,
  known: string | undefined,
  workspace: readonly string[],
): Promise<string | undefined> {
  // Codes, addresses and abbreviations belong to no language.
  const sample = text
    .slice(0, SAMPLE_CHARACTERS)
    .replace(/\S+/g, (token) => (/[\d@]|\.\p{L}/u.test(token) ? "" : token));
  const words = [...new Set(wordsOf(sample).map(({ folded }) => folded))];
  const unspaced = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{4}/u.test(sample);
  if (known && words.length < 3 && !unspaced) return undefined;

  const current = baseLanguage(known ?? workspace[0] ?? "en");
  const votes = Object.entries(STOP_WORDS).map(([language, stopWords]) => {
    const count = words.filter((word) => stopWords.has(word) || GREETINGS[language]?.has(word)).length;
    return { language, count };
  });
  const [first, second] = votes.sort((a, b) => b.count - a.count);
  const own = votes.find(({ language }) => language === current)?.count ?? 0;
  if (!first || !second) return undefined;
  if (own > 1 && own === first.count) return current;
  const greets = !known && words.some((word) => GREETINGS[first.language]?.has(word));
  // In a long text, a few matches are chance.
  const telling = first.count >= words.length / 5;
  const leads = telling && first.count > second.count && first.count >= own + 2;
  if (greets || (leads && first.language !== "uk")) return first.language;
  // Stop words cannot tell Ukrainian from its neighbours, but its letters can.
  if (/[іїєґ]/i.test(sample) && !/[ыэъў]/i.test(sample)) return "uk";

  const offered = matchLanguage(first.language, workspace) !== undefined;
  const hinted = telling && first.count > own && (!known || (offered && own === 0));
  const expected = hinted && offered;
  const enough = own > 0 ? words.length >= 5 : words.length >= 4 || /[^\P{L}a-zA-Z]/u.test(sample) || expected;
  if (!enough) return undefined;
  // Most messages never get here, so the library, which knows more languages, loads late.
  const [guess] = (await import("tinyld/light")).detectAll(sample);
  // The library takes Ukrainian for Russian.
  if (guess?.lang === "ru" && mayBeUkrainian(sample, current, workspace)) return "uk";
  if (guess && guess.accuracy >= 0.5) return guess.lang;
  return leads || (hinted && guess?.lang === first.language) ? first.language : undefined;
}

/** For Cyrillic that has none of the letters by which the two are told apart. */
function mayBeUkrainian(sample: string, current: string, workspace: readonly string[]): boolean {
  if (/[ыэъё]/i.test(sample) || current === "ru") return false;
  const offered = matchLanguage("uk", workspace) !== undefined && matchLanguage("ru", workspace) === undefined;
  return current === "uk" || offered || /ння|ття/i.test(sample);
}
