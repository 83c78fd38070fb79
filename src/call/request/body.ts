import { isObject, type Json } from "../../protocol/json.js";
import type { Value } from "../../tool/convert.js";
import { fillTemplate, keyOf, parseTemplate } from "../../tool/template.js";
import type { Arguments } from "../arguments.js";
import type { Call } from "../call-state.js";
import { placeholderValue } from "../placeholder-values.js";
import { toJson, toPairs, toText } from "./encoding.js";
import { multipartBody } from "./multipart.js";

/** Gives nothing for a value that is dropped. */
export type BodyTemplate = (call: Call, args: Arguments) => Value | undefined;

export function compileBody(template: Json): BodyTemplate {
  if (typeof template === "string") return compileString(template);
  if (typeof template !== "object" || template === null) return () => template;
  const members = Object.entries(template).map(([key, inner]) => ({ key, fill: compileBody(inner) }));
  return (call, args) => {
    const entries = members.flatMap(({ key, fill }): [string, Value][] => {
      const value = fill(call, args);
      return value === undefined ? [] : [[key, value]];
    });
    return Array.isArray(template) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
  };
}

export function buildBody(template: BodyTemplate, call: Call, args: Arguments): { body: string; contentType: string } {
  const { definition, parameters } = call.tool.tool;
  const filled = template(call, args);
  const content = filled === undefined ? {} : filled;
  for (const { name, location, placed } of parameters) {
    const value = args.get(name);
    if (location === "body" && !placed && value !== undefined && isObject(content)) content[name] = value;
  }
  if (definition.body_format === "json") return { body: toJson(content), contentType: "application/json" };
  const isMultipart = definition.body_format === "multipart";
  const pairs = Object.entries(content ?? {}).flatMap(([key, given]: [string, Value]) => {
    // OpenAPI sends an object as one part, in JSON.
    const value = isMultipart && isObject(given) ? toJson(given) : given;
    const joined = parameters.some(({ name, explode }) => name === key && !explode);
    return toPairs(key, value, joined ? "commas" : (definition.form_lists ?? "repeated"), call.tool.profile.effect);
  });
  if (isMultipart) return multipartBody([...new URLSearchParams(pairs.join("&"))]);
  return { body: pairs.join("&"), contentType: "application/x-www-form-urlencoded" };
}

function compileString(text: string): BodyTemplate {
  const template = parseTemplate(text);
  const [only] = template;
  if (template.length !== 1 || typeof only !== "object") {
    return (call, args) => fillTemplate(template, (placeholder) => toText(placeholderValue(placeholder, call, args)));
  }
  const optional = only.fallback === undefined ? keyOf(only.name, "args") : undefined;
  return (call, args) => (optional ? args.get(optional) : placeholderValue(only, call, args));
}
