import type { Approval, History } from "../../protocol/history.js";
import { isObject, type Json } from "../../protocol/json.js";
import type { JsonSchema } from "../../protocol/json-schema.js";
import type { Confirmation } from "../../protocol/turn-event.js";
import { valueAt } from "../../tool/path.js";
import type { ToolProfile } from "../../tool/profile.js";
import { fillTemplate, keyOf, parseTemplate } from "../../tool/template.js";
import { translation } from "../../tool/translate.js";
import { readableBy } from "../history/read.js";
import type { TurnFacts } from "../turn-view.js";
import { inline, labelledLine, nested } from "./inline.js";
import { readable } from "./readable.js";
import { recordNames } from "./record-names.js";
import { shortened } from "./result.js";
import { actionName, displayNameOf, memberLabel, parameterLabel } from "./tool-texts.js";

/** A turn, with the results that it has added so far. */
type TurnSoFar = TurnFacts & { readonly log: { readonly entries: History } };

/** A request for approval in words. Every argument is shown whole, unless the owner's wording or a detail shows it. */
export function summaryOf(turn: TurnSoFar, tool: ToolProfile, approval: Approval): string {
  const { phrases, context } = turn;
  const { language } = context;
  const { arguments: args, unsourced = [], terms } = approval;
  const details = terms?.details ?? [];
  const shown = wordsFor(turn, approval);
  const unshown = new Set(Object.keys(args));
  for (const name of terms?.detailed ?? []) unshown.delete(name);
  const confirmText =
    tool.confirmText && (translation(tool.translations, tool.confirmText, language) ?? tool.confirmText);
  const opening = confirmText
    ? fillTemplate(parseTemplate(confirmText), ({ name, fallback = "" }) => {
        const key = keyOf(name, "args") ?? "";
        unshown.delete(key);
        return Object.hasOwn(args, key) ? shown(key) : fallback;
      })
    : phrases.confirm(displayNameOf(tool, language));
  const lines = [
    ...Array.from(unshown, (name) => labelledLine(parameterLabel(tool, name, language), shown(name))),
    ...details.map(({ label, value }) => `- ${inline(label)}: ${inline(value)}`),
  ];
  const marked = unsourced.map((path) => {
    const keys = path.split(".");
    const name = keys.findLast((key) => !/^\d+$/.test(key)) ?? path;
    const schema = keys.reduce(schemaAt, tool.parameters);
    const value = memberLabel(tool, schema, valueAt(args, path) ?? args[path] ?? "", language);
    return `${parameterLabel(tool, name, language)} ${inline(value)}`;
  });
  return [
    [opening, ...lines].join("\n"),
    marked.length > 0 && phrases.notYourWords([...new Set(marked)].join(", ")),
    terms?.forTeam && phrases.teamWillReview,
    (marked.length > 0 || terms?.forTeam || !confirmText?.includes("?")) && phrases.goAhead,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** A call in one line, by which the visitor can tell it from their other requests. */
export function requestName(turn: TurnSoFar, call: Confirmation): string {
  const tool = turn.setup.tools.get(call.tool);
  const shown = wordsFor(turn, call);
  const values = Object.keys(call.arguments).map(
    (name) => `${parameterLabel(tool, name, turn.context.language)}: ${shown(name)}`,
  );
  return actionName(turn, call.tool) + (values.length > 0 ? ` (${shortened(values.join(", "))})` : "");
}

/** Gives each of a call's arguments as a line of text: a date written out, a member in words, an id with its name. */
function wordsFor(turn: TurnSoFar, call: Confirmation): (name: string) => string {
  const { setup, history, context, phrases, log } = turn;
  const tool = setup.tools.get(call.tool);
  const nameAt = recordNames(readableBy(turn, history.concat(log.entries)), call);
  const inWords = (value: Json, path: string[]): string => {
    if (typeof value === "object" && value !== null) {
      const parts = Object.entries(value).map(([key, inner]) => {
        const words = nested(inner, inWords(inner, [...path, key]));
        return isObject(value) ? `${parameterLabel(tool, key, context.language)}: ${words}` : words;
      });
      return parts.join(", ");
    }
    if (typeof value === "boolean") return value ? phrases.yes : phrases.no;
    const schema = path.reduce(schemaAt, tool?.parameters ?? {});
    const words = inline(readable(memberLabel(tool, schema, value, context.language), schema.format, phrases.language));
    const name = !schema.enum && nameAt(path);
    return name ? `${words} (${inline(name)})` : words;
  };
  return (name) => inWords(call.arguments[name] ?? "", [name]) || phrases.empty;
}

function schemaAt({ items, properties = {} }: JsonSchema, key: string): JsonSchema {
  return (Object.hasOwn(properties, key) ? properties[key] : items) ?? {};
}
