import type { Channel } from "../../protocol/visitor.js";
import { de } from "./de.js";
import { en } from "./en.js";
import { es } from "./es.js";
import { fr } from "./fr.js";
import { hi } from "./hi.js";
import type { Catalogue, Phrases } from "./phrases.js";
import { pt } from "./pt.js";
import { uk } from "./uk.js";

export type { Phrases };

export const CATALOGUES = new Map<string, Catalogue>(Object.entries({ en, de, es, fr, pt, uk, hi }));

/** `de-AT` and `DE_at` are `de`. */
export function baseLanguage(tag: string): string {
  return tag.toLowerCase().split(/[-_]/, 1)[0] ?? "";
}

/** In the first of these languages that has a catalogue, or else in English. */
export function phrasesFor(languages: readonly string[], channel?: Channel): Phrases {
  const { phrases, onCall } = languages.map((language) => CATALOGUES.get(baseLanguage(language))).find(Boolean) ?? en;
  return channel === "voice" ? { ...phrases, ...onCall } : phrases;
}
