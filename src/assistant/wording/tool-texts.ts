import { isObject, type Json } from "../../protocol/json.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import type { ToolProfile } from "../../tool/profile.js";
import { translation } from "../../tool/translate.js";
import type { TurnFacts } from "../turn-view.js";
import { labelOf } from "./inline.js";

type Texts = Pick<ToolProfile, "translations">;

/** Words that are joined for a program: `wrong_size`, `NOT_RECEIVED`, `on-hold`, `tooLate`. Not `EUR`, `de-AT` or `A_1`. */
const JOINED_WORDS = /^(?:\p{L}{2,}(?:_\p{L}+)+|\p{Ll}{2,}(?:-\p{Ll}{3,})+|\p{Ll}{2,}(?:\p{Lu}\p{Ll}+)+)$/u;

/** A tool's name for a visitor who reads this language. */
export function displayNameOf(
  { displayName, translations }: Pick<ToolProfile, "displayName" | "translations">,
  language: string | undefined,
): string {
  return translation(translations, displayName, language) ?? displayName;
}

/** The same by a tool's `name`, for this turn's visitor. */
export function actionName({ setup, context }: TurnFacts, name: string): string {
  const tool = setup.profiles.get(name);
  return tool ? displayNameOf(tool, context.language) : name;
}

export function parameterLabel(tool: Texts | undefined, name: string, language: string): string {
  return translation(tool?.translations, name, language) ?? labelOf(name);
}

/** An enum's member in words. Any other value is given back. */
export function memberLabel(tool: Texts | undefined, schema: JsonSchema, value: Json, language: string): Json {
  if (isObject(value) || !schema.enum?.includes(value)) return value;
  const written = String(value);
  return translation(tool?.translations, written, language) ?? (JOINED_WORDS.test(written) ? labelOf(written) : value);
}
