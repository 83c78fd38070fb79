import { CONTROL_CHARACTER } from "../../tool/checks/headers.js";
import type { Value } from "../../tool/convert.js";
import { fillTemplate, keyOf, type Placeholder } from "../../tool/template.js";
import { DOT_SEGMENT, type UrlTemplate } from "../../tool/url-template.js";
import { type Arguments, languageArgument } from "../arguments.js";
import type { Call } from "../call-state.js";
import { Failure, invalidArguments } from "../failure.js";
import { placeholderValue } from "../placeholder-values.js";
import { buildBody } from "./body.js";
import { percentEncode, toHeaderValue, toPairs, toText } from "./encoding.js";
import type { Field } from "./plan.js";

/** A request without what changes each time it is sent: the time, its id, the tokens and the signatures. */
export interface Draft {
  method: string;
  origin: string;
  path: string;
  headers: Record<string, string>;
  body: string | null;
  effect: "read" | "write";
}

export function draftRequest(call: Call, args: Arguments): Draft {
  const { tool, plan, profile } = call.tool;
  const pairs = plan.query.map((field) => pairOf(field, call));
  for (const { name, location, explode } of tool.parameters) {
    const value = args.get(name);
    if (location === "query" && value !== undefined)
      pairs.push(...toPairs(name, value, explode ? "repeated" : "commas", profile.effect));
  }
  const headers = headersOf(call, args);
  const content = plan.body && buildBody(plan.body, call, args);
  if (content) headers["content-type"] ??= content.contentType;
  if (profile.effect === "write") headers["idempotency-key"] = toHeaderValue(call.options.idempotencyKey || call.id);
  const path = targetOf(tool.url, pairs, call, args);
  return {
    method: profile.method,
    origin: plan.origin,
    path,
    headers,
    body: content?.body ?? null,
    effect: profile.effect,
  };
}

export function draftPoll(call: Call, url: UrlTemplate, jobId: string): Draft {
  const path = targetOf(url, [], call, new Map([["value", jobId]]));
  const headers = headersOf(call, languageArgument(call.tool, call.context));
  return { method: "GET", origin: url.origin.origin, path, headers, body: null, effect: "read" };
}

function targetOf(url: UrlTemplate, pairs: string[], call: Call, args: Arguments): string {
  const encoded = (placeholder: Placeholder): string =>
    toText(placeholderValue(placeholder, call, args), percentEncode);
  const path = fillTemplate(url.path, (placeholder) => {
    const segment = encoded(placeholder);
    // Empty, or made of dots, it would reach another resource than the one that the tool names.
    if (/^\.{0,2}$/.test(segment) && segment !== placeholder.fallback)
      throw unfit(placeholder, "cannot be empty or only dots");
    return segment;
  });
  if (DOT_SEGMENT.test(path))
    throw new Failure("missing_value", "The path came out with a . or .. segment. Check its fallbacks.");
  const { queryKey } = call.tool.plan;
  const query = [fillTemplate(url.query, encoded), ...pairs, queryKey ? pairOf(queryKey, call) : ""]
    .filter(Boolean)
    .join("&");
  return query ? `${path}?${query}` : path;
}

function pairOf([name, template]: Field, call: Call): string {
  const value = fillTemplate(template, (placeholder) => toText(placeholderValue(placeholder, call)));
  return `${percentEncode(name)}=${percentEncode(value)}`;
}

function headersOf(call: Call, args: Arguments): Record<string, string> {
  const headers: Record<string, string> = {};
  const fill = (placeholder: Placeholder): string => headerText(placeholderValue(placeholder, call), placeholder);
  for (const [name, template] of call.tool.plan.headers) headers[name] = toHeaderValue(fillTemplate(template, fill));
  for (const { name, location } of call.tool.tool.parameters) {
    const value = location === "header" ? args.get(name) : undefined;
    if (value !== undefined) headers[name.toLowerCase()] = toHeaderValue(headerText(value, { name: `args.${name}` }));
  }
  return headers;
}

function headerText(value: Value, placeholder: Placeholder): string {
  const text = toText(value);
  if (CONTROL_CHARACTER.test(text)) throw unfit(placeholder, "cannot hold a line break or control character");
  return text;
}

function unfit({ name }: Placeholder, reason: string): Failure {
  const argument = keyOf(name, "args");
  return argument
    ? invalidArguments(`${argument} ${reason}.`)
    : new Failure("missing_value", `{{${name}}} ${reason} here.`);
}
