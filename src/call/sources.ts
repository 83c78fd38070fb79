import { type JsonObject, leavesOf } from "../protocol/json.js";
import type { ParametersSchema } from "../protocol/json-schema.js";
import type { CallResult } from "../protocol/result.js";
import { convert, isGiven } from "../tool/convert.js";
import type { ParameterSource } from "../tool/parameter-schema.js";
import type { Parameter } from "../tool/parameters.js";
import { valuesAt } from "../tool/path.js";
import { type Arguments, argumentsAsJson } from "./arguments.js";
import type { Call } from "./call-state.js";
import { Failure } from "./failure.js";

/** Calls another tool for the same visitor. `checked` names the argument whose ownership is in question, if one is. */
export type CallSource = (tool: string, args: JsonObject, checked?: string) => Promise<CallResult>;

/** The arguments that a read has parameters for. The checked one also stands for a required one of another name. */
export function argumentsFor(
  { properties, required }: ParametersSchema,
  given: JsonObject,
  checked?: string,
): JsonObject {
  const shared = Object.entries(given).filter(([name]) => Object.hasOwn(properties, name));
  const lacking = required.find((name) => !Object.hasOwn(given, name) && properties[name]?.default === undefined);
  if (checked && lacking && !Object.hasOwn(properties, checked)) shared.push([lacking, given[checked] ?? null]);
  return Object.fromEntries(shared);
}

/** Applies the `from` rules: fills the parameters that are filled, and checks the others. */
export async function checkSources(call: Call, args: Arguments, callSource: CallSource): Promise<void> {
  const { parameters } = call.tool.tool;
  const given = argumentsAsJson(args, parameters);
  for (const parameter of parameters) {
    const { name, from } = parameter;
    // Left out or cleared, an optional parameter names nobody's record.
    if (!from || !(from.fill || parameter.required || isGiven(args.get(name)) || isGiven(parameter.schema.default)))
      continue;
    const result = await callSource(from.tool, given, from.fill ? undefined : name);
    const found = valuesFound(result, from);
    if (from.fill) fill(parameter, from, result.ok && result.truncated ? [] : found, args);
    else if (!isAmong(leavesOf(given[name]).map(String), found)) {
      throw new Failure(
        "other_identity",
        `${name} is not among the values that ${from.tool} gives at ${from.path} for this visitor.`,
      );
    }
  }
}

/** An empty list names nothing, which some APIs read as everything. */
function isAmong(values: string[], found: string[]): boolean {
  return values.length > 0 && values.every((value) => found.includes(value));
}

function valuesFound(result: CallResult, from: ParameterSource): string[] {
  if (result.ok && result.pending)
    throw new Failure("timeout", `${from.tool} had not finished, so ownership could not be checked.`);
  if (result.ok) {
    const values = valuesAt(result.data, from.path).filter(
      (value) => typeof value === "string" || typeof value === "number",
    );
    return [...new Set(values.map(String))];
  }
  if (result.code === "not_found" || result.status === 404) return [];
  throw new Failure(result.code, `Checking ownership with ${from.tool} failed. ${result.detail}`, {
    text: result.text,
  });
}

function fill({ name, schema }: Parameter, from: ParameterSource, found: string[], args: Arguments): void {
  const { value } = convert(found[0], schema, name);
  if (found.length !== 1 || value === undefined) {
    throw new Failure(
      "not_found",
      `${name} needs exactly one fitting value at ${from.path}, and ${from.tool} gave ${found.length}.`,
    );
  }
  args.set(name, value);
}
