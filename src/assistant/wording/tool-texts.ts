import type { ToolProfile } from "../../tool/profile.js";
import { translation } from "../../tool/translate.js";

/** A tool's name for a visitor who reads this language. */
export function displayNameOf(
  { displayName, translations }: Pick<ToolProfile, "displayName" | "translations">,
  language: string | undefined,
): string {
  return translation(translations, displayName, language) ?? displayName;
}
