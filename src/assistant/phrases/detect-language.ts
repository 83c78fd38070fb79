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
 * "ok", an order number or a product's name does not change it.
 */
export async function detectLanguage(
  text: string,
  known: string | undefined,
  primary: string,
): Promise<string | undefined> {
  const sample = text.slice(0, SAMPLE_CHARACTERS).replace(/\S+/g, (token) => (/[\d@]|:\/\//.test(token) ? "" : token));
  const words = [...new Set(wordsOf(sample).map(({ folded }) => folded))];
  const unspaced = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{4}/u.test(sample);
  if (known && words.length < 3 && !unspaced) return undefined;

  const current = baseLanguage(known ?? primary);
  const votes = Object.entries(STOP_WORDS).map(([language, stopWords]) => {
    const count = words.filter((word) => stopWords.has(word) || GREETINGS[language]?.has(word)).length;
    return { language, count };
  });
  const [first, second] = votes.sort((a, b) => b.count - a.count);
  const own = votes.find(({ language }) => language === current)?.count ?? 0;
  if (!first || !second) return undefined;
  if (own > 0 && own === first.count) return own > 1 ? current : undefined;
  const greets = !known && words.some((word) => GREETINGS[first.language]?.has(word));
  const leads = first.count > second.count && first.count >= own + 2;
  if (greets || (leads && first.language !== "uk")) return first.language;
  if (words.length < 3 && /^[\p{Script=Latin}\P{L}]*$/u.test(sample)) return undefined;

  // Stop words cannot tell Ukrainian from its neighbours, and know seven languages only. The library loads late.
  const { detectAll } = await import("tinyld/light");
  const [guess] = detectAll(sample);
  if (/[іїєґ]/i.test(sample) && !/[ыэъў]/i.test(sample)) return "uk";
  if (guess && guess.accuracy >= 0.5) return guess.lang;
  const agrees = first.count > own && !known && guess?.lang === first.language;
  return leads || agrees ? first.language : undefined;
}
