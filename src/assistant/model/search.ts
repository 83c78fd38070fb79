// What a model reads about knowledge: the passages, and how it can search for more.
import type { PromptMessage } from "../../models/model.js";
import type { Knowledge, Passage } from "../knowledge/index.js";
import { asContext, asData } from "./data.js";

const languageNames = new Intl.DisplayNames("en", { type: "language" });

/** The line of the instructions that offers a search. An assistant with no documents does not pay for it. */
export function searchRule({ size, language }: Knowledge): string | undefined {
  if (size === 0) return undefined;
  const words = language ? `a full question in ${languageNames.of(language)}` : "a full question";
  return `If the help documents may have an answer that no passage gives, reply only [SEARCH: ${words}]`;
}

/** The passages that one search found, as data. Without `words`, those that code found for the visitor's message. */
export function passageData(passages: Passage[], words?: string): string[] {
  return passages
    .filter(({ foundBy }) => foundBy === words)
    .map(({ title, heading, text }) => asData(`${[title, heading].filter(Boolean).join(": ")}\n${text}`));
}

/** A model's search, and the passages that it added. */
export function searchFeedback(words: string, added: Passage[]): PromptMessage[] {
  const found = passageData(added, words);
  const note = found.length > 0 ? "The search found these passages." : "The search found nothing new.";
  return [
    { role: "assistant", content: `[SEARCH: ${words}]` },
    { role: "user", content: [asContext(`${note} Go on with the visitor's message.`), ...found].join("\n") },
  ];
}
