import { detectLanguage } from "../phrases/detect-language.js";

const SAMPLES = 9;

/** The language that most passages are written in, as a code such as `en`. Undefined when none can be told. */
export async function mainLanguage(passages: { text: string }[]): Promise<string | undefined> {
  const step = Math.ceil(passages.length / SAMPLES);
  const votes = new Map<string, number>();
  for (const { text } of passages.filter((_, i) => i % step === 0)) {
    const language = await detectLanguage(text, undefined, []);
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}
