import { isDeepStrictEqual } from "node:util";
import { shapeOf } from "../extract/shape.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { spellOut } from "../search/words.js";
import { bare } from "./whole.js";

const FILLERS = new Set(
  `unknown unspecified undefined null nil none na nan tbd tba todo placeholder string example sample test dummy missing empty
  notprovided notspecified notavailable notapplicable notgiven notknown required value default loremipsum johndoe janedoe
  unbekannt keineangabe desconocido desconocida inconnu inconnue desconhecido desconhecida невідомо невідомий अज्ञात`.split(
    /\s+/,
  ),
);
const SLOT =
  /^(?:<[^<>]*>|\[[\p{L} _-]*\]|\$?\{+[\p{L} _.-]*\}+|x{3,}|(?:your|insert|enter)[ _-](?:[a-z]+[ _-]){0,2}(?:here|id|number|name|email))$/iu;
const EXAMPLES =
  /(?:\be\.?g\b\.?|\bfor (?:example|instance)|\bsuch as|\blike|\bexamples?)[,:]? ((?:[^.()]|\.(?! |$)){1,200})/gi;
/** A list starts at its beginning, and no visitor could answer a question about it. */
const FIRST_PAGE = new Map([
  ["offset", 0],
  ["skip", 0],
  ["page", 1],
  ["pagenumber", 1],
]);
const STATED_DEFAULT = /\bdefaults?(?: value)?(?: is| to|:| =)? ["'`]?([^\s"'`,;)]+)/i;

/** What a model writes when it has no value: `unknown`, `N/A`, `<order id>`, or the parameter's own name. */
export function isStandIn(value: string, name: string): boolean {
  const letters = bare(value);
  return (
    letters === "" ||
    FILLERS.has(letters) ||
    SLOT.test(value.trim()) ||
    (letters === bare(name) && spellOut(name).includes(" "))
  );
}

export function isExample(value: string, schema: JsonSchema): boolean {
  const hinted = Array.from((schema.description ?? "").matchAll(EXAMPLES), ([, list = ""]) => [
    list,
    ...list.split(/["'`‘’“”]/),
    ...list.split(/,| or | and /),
  ]);
  const wanted = bare(value);
  return [shapeOf(schema).examples, schema.examples, schema.example, ...hinted]
    .flat()
    .some((example) => example !== undefined && bare(String(example)) === wanted);
}

/** Imported descriptions often state a default in words only: "Defaults to 10." */
export function isDefault(value: unknown, name: string, schema: JsonSchema): boolean {
  if (typeof value === "object") return isDeepStrictEqual(value, schema.default);
  const fallback =
    schema.default ?? schema.description?.match(STATED_DEFAULT)?.[1]?.replace(/\.$/, "") ?? FIRST_PAGE.get(bare(name));
  return fallback !== undefined && String(fallback).toLowerCase() === String(value).toLowerCase();
}
