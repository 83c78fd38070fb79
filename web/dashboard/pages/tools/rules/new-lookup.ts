import { effectOf } from "../../../../../src/protocol/effect.js";
import { isLookupName } from "../../../../../src/protocol/lookup-name.js";
import { writePath } from "../../../rules/paths.js";
import { askedOf, type Draft, type Lookup, rowsOf } from "../draft.js";

const VERB = /^(?:get|fetch|find|list|look_?up|read|retrieve|search|show)_/;

/** `order` for `get_order`. */
function recordOf({ name = "" }: Draft): string {
  return name.replace(VERB, "");
}

/** A lookup of `source`, with each argument that one of the tool's parameters fits. */
export function lookupOf(source: Draft, tool: Draft): Lookup {
  const own = askedOf(tool);
  const wanted = askedOf(source);
  const checked = own.find(({ name, from }) => from?.tool === source.name && !wanted.some((one) => one.name === name));
  const firstLacking = wanted.find(({ name, required }) => required && !own.some((one) => one.name === name));
  const args = wanted.flatMap((parameter) => {
    const named = (name: string): typeof checked => own.find((one) => one.name === name);
    // In `cancel_order`, the `id` of `get_order` is called `order_id`.
    const match =
      named(`${recordOf(source)}_${parameter.name}`) ??
      named(parameter.name) ??
      (parameter === firstLacking && checked);
    return match ? [[parameter.name, writePath(["args", match.name])]] : [];
  });
  return { tool: source.name ?? "", ...(args.length > 0 && { arguments: Object.fromEntries(args) }) };
}

export function nameFor(source: Draft, { lookups = {} }: Draft): string {
  const base = [recordOf(source), source.name ?? ""].find(isLookupName) ?? "record";
  let name = base;
  for (let count = 2; Object.hasOwn(lookups, name); count++) name = `${base}${count}`;
  return name;
}

/** The tools that a lookup can use. First those that already check a parameter, then those that take one. */
export function sourcesFor(tool: Draft, tools: Draft[]): Draft[] {
  const rank = (source: Draft): number =>
    rowsOf(tool).some(({ from }) => from?.tool === source.name) ? 0 : lookupOf(source, tool).arguments ? 1 : 2;
  return tools
    .filter((source) => source.name !== tool.name && effectOf(source) === "read")
    .map((source) => ({ source, rank: rank(source) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ source }) => source);
}
