import { sentenceBreak, tableHead } from "../../search/documents/split.js";
import { languageOf } from "../../search/stop-words.js";
import { termsOf } from "../../search/terms.js";
import { wordsOf } from "../../search/words.js";

const maxLength = 500;

/**
 * The passage's own words on the question: all of a short passage, else an unbroken run from the sentence that fits
 * best. A run keeps the exception that follows a rule, which picking single sentences would drop.
 */
export function quote(passage: { text: string; heading?: string }, question: string): string {
  const text = passage.text.replace(/\*\*(?=\S)([^*\n]+)\*\*/g, "$1");
  const head = tableHead(text);
  if (head && text.length > maxLength && !text.includes("\n\n"))
    return head + rowsAbout(question, text.slice(head.length));
  // Code and tables stop making sense when they are cut.
  if (text.length <= maxLength || text.includes("```") || text.split("\n\n").some(tableHead)) return text;

  const language = languageOf(wordsOf(text));
  // What the heading already says holds for every sentence, so it favours none.
  const given = new Set(termsOf(passage.heading ?? "", language));
  const wanted = new Set(termsOf(question, language).filter((term) => !given.has(term)));
  const starts = [0, ...breaksOf(text)];
  const hits = starts.map(
    (start, i) => new Set(termsOf(text.slice(start, starts[i + 1]), language).filter((term) => wanted.has(term))).size,
  );
  const best = hits.indexOf(Math.max(...hits));
  const bestStart = starts[best] ?? 0;
  const end = [...starts.slice(best + 1), text.length].findLast((at, i) => i < 2 || at - bestStart <= maxLength);
  const start = starts.find((at) => (end ?? 0) - at <= maxLength && at <= bestStart) ?? bestStart;
  return text.slice(start, end).trim();
}

/** The rows that have the most words of the question. That is all of them when none stands out. */
function rowsAbout(question: string, table: string): string {
  const language = languageOf(wordsOf(question));
  const wanted = new Set(termsOf(question, language));
  const rows = table.split("\n");
  const hits = rows.map((row) => new Set(termsOf(row, language).filter((term) => wanted.has(term))).size);
  const most = Math.max(...hits);
  return rows.filter((_, i) => hits[i] === most).join("\n");
}

function breaksOf(text: string): number[] {
  const breaks = text.matchAll(new RegExp(`\\n\\n|${sentenceBreak.source}`, "gu"));
  return [...breaks].map(({ index, 0: gap }) => index + gap.length);
}
