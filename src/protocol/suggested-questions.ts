import { matchLanguage } from "./language.js";

export const MOST_QUESTIONS = 6;

/** An agent's first questions, and those for other languages. */
export interface Suggestions {
  suggested_questions: string[];
  translations: Record<string, { suggested_questions?: string[] }>;
}

export function questionsIn({ suggested_questions, translations }: Suggestions, language?: string): string[] {
  const translated = matchLanguage(language, Object.keys(translations));
  return (translated && translations[translated]?.suggested_questions) || suggested_questions;
}
