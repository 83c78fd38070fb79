import { isMoney } from "../extract/money.js";
import { isObject } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { audienceIssues } from "./audience.js";
import { effectOf } from "./definition.js";
import type { Issue } from "./invalid-tool.js";
import { typesOf } from "./parameters.js";
import { holdsRecordId } from "./records.js";
import type { Tool, ToolsByName } from "./tool.js";

/** A value in the arguments. `keys` is its way from the parameter's name down, with lists passed through. */
interface Place {
  keys: string[];
  schema: JsonSchema;
  /** The names of the values beside it. */
  beside: string[];
}

/**
 * What an owner must decide before a tool is saved: who may use it, and how much money a visitor may name. `written`
 * holds the fields as they wrote them. A toolbox runs a tool without either.
 */
export function undecidedIssues(tool: Tool, tools: ToolsByName, written: { verified_only?: unknown }): Issue[] {
  return [...audienceIssues(tool, tools, written), ...moneyIssues(tool)];
}

/** One issue for each parameter of a write in which a visitor can name any amount of money. */
export function moneyIssues({ definition, parameters, policy }: Tool): Issue[] {
  if (effectOf(definition) === "read") return [];
  const ruled = policy.rules.flatMap(({ require }) => require.capped.map(({ path }) => path.join(".")));
  const beside = parameters.map(({ name }) => name);

  return parameters.flatMap(({ name, path, schema, filledWith, from, noLimit }) => {
    if (filledWith || from || noLimit) return [];
    const amount = openPlaces({ keys: [name], schema, beside }).find(
      (place) => isAmount(place, definition.name) && !ruled.includes(["args", ...place.keys].join(".")),
    );
    return amount ? { path, message: messageFor(amount) } : [];
  });
}

/** The values at or inside a place that no `enum` or `maximum` limits. */
function openPlaces(place: Place): Place[] {
  const { keys, schema } = place;
  const { items, properties, description, type } = schema;
  if (schema.enum || schema.const !== undefined) return [];
  if ((schema.maximum ?? schema.exclusiveMaximum) !== undefined && isNumeric(schema)) return [];
  if (items) return openPlaces({ ...place, schema: { description, ...items } });
  if (properties) {
    const beside = Object.keys(properties);
    return Object.entries(properties).flatMap(([key, inner]) =>
      openPlaces({ keys: [...keys, key], schema: inner, beside }),
    );
  }
  const variants = [schema.anyOf, schema.oneOf].flat().filter(isObject);
  if (variants.length > 0)
    return variants.flatMap((variant) => openPlaces({ ...place, schema: { description, type, ...variant } }));
  if (type === "array") return [{ ...place, schema: { description } }];
  return type === "null" ? [] : [place];
}

/** A `maximum` is checked only on a number, and text such as "900" would pass it. */
function isNumeric(schema: JsonSchema): boolean {
  const types = typesOf(schema);
  return types.length > 0 && types.every((type) => type === "number" || type === "integer" || type === "null");
}

function isAmount({ keys, schema, beside }: Place, toolName: string): boolean {
  const [name = "", outer = toolName] = keys.toReversed();
  return isMoney(name, schema, { outer, beside }) && !holdsRecordId(name, { ...schema, "x-in": undefined });
}

function messageFor({ keys, schema }: Place): string {
  const place = keys.join(".");
  const maximum = isNumeric(schema) ? "a maximum" : "type: number and a maximum";
  return `A visitor could name any amount of money in ${place}. Give it ${maximum}, write a rule that sets its upper limit, or give ${keys[0]} a value. If any amount is fine, or this is not money, add no_limit: true to ${keys[0]}.`;
}
