import type { Question } from "../../protocol/history.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import type { TurnState } from "../turn/state.js";
import { inline, labelOf } from "./inline.js";

const LONGEST_DESCRIPTION = 70;
const MOST_CHOICES = 8;

/** Asks for values, or which tool is meant. `rejected` values were given, but cannot be used. */
export function questionText({ setup, phrases }: TurnState, question: Question, rejected = false): string {
  const list = (items: string[], type: Intl.ListFormatType): string =>
    items.length > 1 ? new Intl.ListFormat(phrases.language, { type }).format(items) : items.join();
  const { tool, missing, candidates = [] } = question;
  if (tool === undefined) {
    return phrases.which(
      list(
        candidates.map((name) => setup.tools.get(name)?.displayName ?? name),
        "disjunction",
      ),
    );
  }
  const profile = setup.tools.get(tool) ?? setup.events.find(({ name }) => name === tool);
  const values = list(
    missing.map((name) => describe(name, profile?.parameters.properties[name] ?? {}, phrases.language)),
    "conjunction",
  );
  return rejected ? phrases.notUsable(values) : phrases.need(values);
}

/** A description is written for the model, so only a short first sentence that names a thing is passed on. */
function describe(name: string, { description = "", enum: members }: JsonSchema, language: string): string {
  const sentence =
    inline(description.slice(0, 2 * LONGEST_DESCRIPTION)).split(/(?<!\be\.g|\bi\.e)[.!?](?: |$)/, 1)[0] ?? "";
  const usable =
    sentence && sentence.length <= LONGEST_DESCRIPTION && !/\b(?:customer|visitor|user)s?\b/i.test(sentence);
  const inEnglish = language === "en";
  const named = inEnglish ? `the ${labelOf(name)}` : labelOf(name);
  const lowered = sentence.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());
  const label = !usable ? named : inEnglish ? lowered : sentence;
  return members && members.length <= MOST_CHOICES ? `${label} (${inline(members)})` : label;
}
