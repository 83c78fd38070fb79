import { matchLanguage } from "../protocol/language.js";

/** For each language, a tool's texts and what stands in their place. */
export type Translations = Record<string, Record<string, string>>;

/** The owner's words for a text, a parameter's name or an enum's member, if they gave any in this language. */
export function translation(
  translations: Translations | undefined,
  text: string,
  language: string | undefined,
): string | undefined {
  const texts = translations?.[matchLanguage(language, Object.keys(translations)) ?? ""];
  return texts && Object.hasOwn(texts, text) ? texts[text] : undefined;
}
