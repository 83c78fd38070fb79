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

function callIssues({ path, tool, arguments: args, serves }: LinkedLookup, source: Tool): Issue[] {
  if (effectOf(source.definition) === "write") {
    const message = `${tool} is a write. Name a tool that only reads, or add effect: read to ${tool} if it does.`;
    return [{ path: `${path}.tool`, message }];
  }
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
function fieldIssues({ policy }: Tool, lookup: LinkedLookup, { definition }: Tool): Issue[] {
  const kept = definition.response_fields?.map((field) => parsePath(field).filter((key) => !isIndex(key))) ?? [];
  const isKept = (keys: string[]): boolean =>
    kept.length === 0 || kept.some((field) => field.every((key, index) => (keys[index] ?? key) === key));
  return policy.references
    .filter(({ path: [name, ...keys] }) => name === lookup.name && !isKept(keys))
    .map(({ field, position, path: [, ...keys] }) => ({
      path: field,
      message: atPosition(
        `${lookup.tool} does not keep ${keys.join(".")}. Add it to that tool's response_fields.`,
        position,
      ),
    }));
}
