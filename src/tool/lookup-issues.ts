import { suggest } from "../extract/suggest.js";
import { effectOf } from "./definition.js";
import type { Issue } from "./invalid-tool.js";
import { type LinkedLookup, type LinkedTool, requiredBy } from "./link.js";
import { isIndex, parsePath } from "./path.js";
import { atPosition } from "./policy.js";
import type { Tool, ToolsByName } from "./tool.js";

/** Why the tools that a tool reads first cannot serve it. One that is missing is not reported here. */
export function lookupIssues(tool: LinkedTool, tools: ToolsByName): Issue[] {
  return tool.lookups.flatMap((lookup) => {
    const source = tools.get(lookup.tool);
    return source ? [...callIssues(lookup, source), ...(lookup.serves ? [] : fieldIssues(tool, lookup, source))] : [];
  });
}

/** Why the listings that a tool's `choices` name cannot serve it. */
export function listingIssues({ definition, parameters }: Tool, tools: ToolsByName): Issue[] {
  return parameters.flatMap(({ choices, path }) => {
    if (!choices) return [];
    const { tool: name } = choices;
    const source = tools.get(name);
    const at = (field: string, message: string): Issue => ({ path: `${path}.choices.${field}`, message });
    if (name === definition.name) return at("tool", "A tool cannot list its own choices. Name another tool.");
    if (!source) return at("tool", noSuchTool(name, tools));
    if (effectOf(source.definition) === "write") return at("tool", isAWrite(name));
    // The records may lie under a key of the data, as in `orders.id`.
    const keys = parsePath(choices.path);
    const isKept =
      keeps(source, keys) ||
      keptFields(source).some((field) => field.length > 1 && keeps(source, [...field.slice(0, 1), ...keys]));
    return isKept ? [] : at("path", isNotKept(name, keys));
  });
}

export function noSuchTool(name: string, tools: ToolsByName): string {
  return `There is no tool named ${name}.${suggest(name, [...tools.keys()]) || " Add it."}`;
}

function callIssues({ path, tool, arguments: args, serves }: LinkedLookup, source: Tool): Issue[] {
  if (effectOf(source.definition) === "write") return [{ path: `${path}.tool`, message: isAWrite(tool) }];
  const given = args.map(([name]) => name);
  const known = source.parameters.flatMap(({ name, filledWith }) => (filledWith ? [] : name));
  const unknown = given.filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    return unknown.map((name) => ({
      path: `${path}.arguments.${name}`,
      message: `${tool} has no parameter ${name}.${suggest(name, known) || ` It takes: ${known.join(", ") || "none"}.`}`,
    }));
  }
  const lacking = requiredBy(source).filter((name) => !given.includes(name));
  if (lacking.length === 0) return [];
  const fix = serves ? "Give this tool a parameter of the same name." : "Add it to the lookup's arguments.";
  return [
    { path: `${path}.${serves ? "tool" : "arguments"}`, message: `${tool} needs ${lacking.join(" and ")}. ${fix}` },
  ];
}

/** A lookup gives only its tool's `response_fields`. `!has(order.refunded_at)` would always hold without that field. */
function fieldIssues({ policy }: Tool, lookup: LinkedLookup, source: Tool): Issue[] {
  return policy.references
    .filter(({ path: [name, ...keys] }) => name === lookup.name && !keeps(source, keys))
    .map(({ field, position, path: [, ...keys] }) => ({
      path: field,
      message: atPosition(isNotKept(lookup.tool, keys), position),
    }));
}

function keptFields({ definition }: Tool): string[][] {
  return definition.response_fields?.map((field) => parsePath(field).filter((key) => !isIndex(key))) ?? [];
}

function keeps(tool: Tool, keys: string[]): boolean {
  const kept = keptFields(tool);
  return kept.length === 0 || kept.some((field) => field.every((key, index) => (keys[index] ?? key) === key));
}

function isAWrite(tool: string): string {
  return `${tool} is a write. Name a tool that only reads, or add effect: read to ${tool} if it does.`;
}

function isNotKept(tool: string, keys: string[]): string {
  return `${tool} does not keep ${keys.join(".")}. Add it to that tool's response_fields.`;
}
