import { wordsOfName } from "../extract/parameter-kind.js";
import { isObject, type Json, type JsonObject, leavesOf } from "../protocol/json.js";
import type { CallResult } from "../protocol/result.js";
import { isAlwaysSent, leavesRecordUnchecked } from "../tool/audience.js";
import { convert, isGiven } from "../tool/convert.js";
import { isItem, type LinkedLookup } from "../tool/link.js";
import type { ParameterSource } from "../tool/parameter-schema.js";
import type { Parameter } from "../tool/parameters.js";
import { isIndex, parsePath, valuesAt } from "../tool/path.js";
import type { Arguments } from "./arguments.js";
import type { Call } from "./call-state.js";
import { Failure } from "./failure.js";
import type { Looked } from "./lookups.js";

/** Applies each `from` to what its lookup found: fills the parameters that are filled, and checks the others. */
export function checkSources(looked: Looked[], given: JsonObject, args: Arguments): void {
  for (const { lookup, results: [result] = [], problem } of looked) {
    const { serves: parameter } = lookup;
    const from = parameter?.from;
    if (!parameter || !from) continue;
    if (!result && problem) throw new Failure("rule_undecided", `${from.tool} could not check ownership. ${problem}`);
    if (!result) continue;
    const found = valuesFound(result, from);
    if (from.fill) fill(parameter, from, result.ok && result.truncated ? [] : found, args);
    else if (!isAmong(given[parameter.name], found)) {
      throw new Failure(
        "other_identity",
        `${parameter.name} is not among the values that ${from.tool} gives at ${from.path} for this visitor.`,
      );
    }
  }
}

/**
 * Refuses a call whose record no lookup has shown to be the visitor's. An `owner` rule refuses a single record by
 * itself, but for somebody else's id a search gives an empty list, or the visitor's other records.
 */
export function checkTies({ tool: { tool, others } }: Call, looked: Looked[], given: JsonObject): void {
  const proven = looked.map(({ lookup, data }) => {
    const answers = data === undefined ? [] : lookup.each && Array.isArray(data) ? data : [data];
    const path = others.get(lookup.tool)?.definition.response_path ?? "";
    const isSearch = answers.some(Array.isArray) || parsePath(path).some(isIndex);
    const isProven = (name: string): boolean => {
      if (!isGiven(given[name])) return !tool.parameters.some((one) => one.name === name && isAlwaysSent(one));
      return isSearch ? isAmong(given[name], idsIn(answers.flat(), name, lookup)) : answers.length > 0;
    };
    return lookup.ties.every(isProven) ? lookup : { ...lookup, ties: lookup.ties.filter(isProven) };
  });
  const doubted = tool.lookups.filter((lookup, index) => lookup !== proven[index]);
  if (doubted.length === 0 || !leavesRecordUnchecked(tool, proven, others)) return;
  const [names, ids] = [doubted.map(({ name }) => name), new Set(doubted.flatMap(({ ties }) => ties))];
  throw new Failure(
    "other_identity",
    `The lookup ${names.join(" and ")} found no record of this visitor's with that ${[...ids].join(" and ")}. If its records hold the id under another name, add from with that path.`,
  );
}

/** Each record's own id. For `order_number` it is the first there is of `order_number`, `number` and `id`. */
function idsIn(records: Json[], parameter: string, { arguments: args }: LinkedLookup): string[] {
  const passedAs = args.flatMap(([key, from]) => (from === parameter || isItem(from) ? key : []));
  const keys = [parameter, ...passedAs].flatMap((name) => {
    const words = wordsOfName(name).split(" ");
    const camelCase = words.join(" ").replace(/ (.)/g, (_, first: string) => first.toUpperCase());
    return [name, words.join("_"), camelCase, ...words.slice(-1)];
  });
  return records.flatMap((record) => {
    if (!isObject(record)) return [];
    const id = record[keys.find((key) => Object.hasOwn(record, key)) ?? "id"];
    return typeof id === "string" || typeof id === "number" ? String(id) : [];
  });
}

/** An empty list names nothing, which some APIs read as everything. */
function isAmong(value: Json | undefined, found: string[]): boolean {
  const values = leavesOf(value).map(String);
  return values.length > 0 && values.every((one) => found.includes(one));
}

export function isNotFound(result: CallResult): boolean {
  return !result.ok && (result.code === "not_found" || result.status === 404);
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
  if (isNotFound(result)) return [];
  // The team could approve only the read, and nobody asked for that.
  if (result.code === "needs_team") throw new Failure("rule_undecided", `${from.tool} was not read. ${result.detail}`);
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
