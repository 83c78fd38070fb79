import type { Expression } from "../expression/index.js";
import { isGiven } from "./convert.js";
import type { Parameter } from "./parameters.js";
import { type Lookup, parameterIn } from "./policy.js";
import type { Tool, ToolsByName } from "./tool.js";

/** A lookup, with what follows from the tool that it reads. */
export interface LinkedLookup extends Lookup {
  /** It is not made when one of these optional parameters is left out. */
  needs: string[];
  /** The parameters that it ties to the visitor: it takes them, and its tool has an `owner` rule. */
  ties: string[];
  /** The parameter whose `from` it serves. */
  serves?: Parameter;
}

/** A tool, with what follows from the others in its set. */
export interface LinkedTool extends Tool {
  /** Those of its `from` parameters, and then its own. */
  lookups: LinkedLookup[];
}

export function linkTool(tool: Tool, tools: ToolsByName): LinkedTool {
  const own = tool.policy.lookups.map((lookup) => linkLookup(lookup, tools.get(lookup.tool)));
  const forSources = tool.parameters.flatMap((parameter) => lookupFor(parameter, tool, tools) ?? []);
  return { ...tool, verifiedOnly: isVerifiedOnly(tool, tools), lookups: [...forSources, ...own] };
}

/** A lookup's `verified_only` passes to the tool that uses it. */
function isVerifiedOnly(tool: Tool | undefined, tools: ToolsByName, chain: Tool[] = []): boolean {
  if (!tool || chain.includes(tool)) return false;
  return (
    tool.verifiedOnly || tool.policy.lookups.some((one) => isVerifiedOnly(tools.get(one.tool), tools, [...chain, tool]))
  );
}

/** The names of the parameters without which a tool cannot be called. */
export function requiredBy({ parameters, verifiedOnly }: Tool): string[] {
  return parameters.flatMap(({ name, required, filledWith, schema, contact }) =>
    required && !(filledWith || isGiven(schema.default) || (verifiedOnly && contact)) ? name : [],
  );
}

/** Whether a lookup's argument is the `item` of its `each`, unchanged. */
export function isItem(argument: Expression | string): boolean {
  return typeof argument !== "string" && argument.path?.join() === "item";
}

function linkLookup(lookup: Lookup, source: Tool | undefined): LinkedLookup {
  const required = source ? requiredBy(source) : [];
  const listed = lookup.each && parameterIn(lookup.each);
  const passed = lookup.arguments.flatMap(([key, argument]) => {
    const name = typeof argument === "string" ? argument : isItem(argument) && listed;
    return name ? { key, name } : [];
  });
  return {
    ...lookup,
    needs: [...passed.flatMap(({ key, name }) => (required.includes(key) ? name : [])), ...(listed ? [listed] : [])],
    ties: typeof source?.definition.owner === "object" ? passed.map(({ name }) => name) : [],
  };
}

/** The read gets the arguments that the two tools share by name. The checked one also stands for a required one of another name. */
function lookupFor(parameter: Parameter, { parameters }: Tool, tools: ToolsByName): LinkedLookup | undefined {
  const { name, path, from, required, schema } = parameter;
  if (!from) return undefined;
  const source = tools.get(from.tool);
  const takes = (wanted: string, among: Parameter[] = []): boolean =>
    among.some((one) => one.name === wanted && !one.filledWith);
  const shared = parameters.filter((one) => !one.filledWith && takes(one.name, source?.parameters));
  const args: Lookup["arguments"] = shared.map((one) => [one.name, one.name]);
  const lacking = source && requiredBy(source).find((wanted) => !takes(wanted, parameters));
  if (lacking && !from.fill && !shared.includes(parameter)) args.push([lacking, name]);
  // Left out or cleared, an optional parameter names nobody's record.
  const needs = from.fill || required || isGiven(schema.default) ? [] : [name];
  return {
    name,
    path: `${path}.from`,
    tool: from.tool,
    arguments: args,
    after: [],
    needs,
    ties: [],
    serves: parameter,
  };
}
