import type { Question } from "../../protocol/history.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import type { ToolProfile } from "../../tool/profile.js";
import { translation } from "../../tool/translate.js";
import type { TurnFacts } from "../turn-view.js";
import { inline, labelOf } from "./inline.js";
import { memberLabel } from "./tool-texts.js";

const LONGEST_DESCRIPTION = 70;
const MOST_MEMBERS = 8;
const NOT_FOR_VISITORS = /\b(?:customer|visitor|user|integer|string|boolean|primary key|parameter)s?\b/i;

/** Asks for values. `rejected` ones were given, but cannot be used. With `hasChoices`, an enum's members follow apart. */
export function questionText(
  turn: TurnFacts,
  { tool = "", missing }: Question,
  rejected = false,
  hasChoices = false,
): string {
  const { setup, phrases } = turn;
  const labels = missing.map((name) => describe(turn, setup.profiles.get(tool), name, hasChoices));
  const values = labels.length > 1 ? new Intl.ListFormat(phrases.language).format(labels) : labels.join();
  return rejected ? phrases.notUsable(values) : phrases.need(values);
}

/** A value to ask for, with its members if they are few. */
function describe(
  { context: { language }, phrases }: TurnFacts,
  tool: ToolProfile | undefined,
  name: string,
  hasChoices: boolean,
): string {
  const schema = tool?.parameters.properties[name] ?? {};
  const label = translation(tool?.translations, name, language) ?? labelFrom(name, schema, phrases.language);
  const members = schema.enum?.map((member) => memberLabel(tool, schema, member, language));
  return members && !hasChoices && members.length <= MOST_MEMBERS ? `${label} (${inline(members)})` : label;
}

/** A description is written for the model, so only a short first sentence that names a thing is passed on. */
function labelFrom(name: string, schema: JsonSchema, language: string): string {
  // That of a list or an object says how it is built.
  const isNested = [schema.type].flat().some((type) => type === "array" || type === "object");
  const { description = "" }: JsonSchema = isNested ? {} : schema;
  const sentence =
    inline(description.slice(0, 2 * LONGEST_DESCRIPTION)).split(/(?<!\be\.g|\bi\.e)[.!?](?: |$)/, 1)[0] ?? "";
  const usable = sentence && sentence.length <= LONGEST_DESCRIPTION && !NOT_FOR_VISITORS.test(sentence);
  const inEnglish = language === "en";
  const english = usable ? asNounPhrase(sentence, name) : byName(name, sentence);
  return inEnglish ? english : usable ? sentence : labelOf(name);
}

/** API references leave out the article, and say what the call does: "Number of the invoice to fetch". */
function asNounPhrase(sentence: string, name: string): string {
  const phrase = sentence
    .replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase())
    .replace(/ to (?:get|fetch|retrieve)$/, "");
  const opening = phrase.split(" ", 1)[0]?.toLowerCase() ?? "";
  const opensWithNoun = [...labelOf(name).split(" "), "id", "name", "number"].includes(opening);
  return opensWithNoun && !/^(?:how|what|when|where|which|who|is|to|from)$/.test(opening) ? `the ${phrase}` : phrase;
}

/** A bare `id` is named after the thing that its description says it identifies. */
function byName(name: string, sentence: string): string {
  const thing = /^id$/i.test(name) ? /\b(?:this|the|an?) (\p{L}+)$/u.exec(sentence)?.[1] : undefined;
  return thing ? `the ${thing.toLowerCase()} ID` : `the ${labelOf(name)}`;
}
