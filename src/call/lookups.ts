import { type Expression, inputProblem, type Scope, type TimeLimit } from "../expression/index.js";
import type { Json, JsonObject } from "../protocol/json.js";
import type { CallResult } from "../protocol/result.js";
import { isGiven } from "../tool/convert.js";
import { MAX_LOOKUP_CALLS } from "../tool/limits.js";
import type { LinkedLookup } from "../tool/link.js";

/** Calls another tool for the same visitor, with each of these arguments. Gives nothing if that would be too many calls. */
export type Read = (tool: string, calls: JsonObject[]) => Promise<CallResult[]> | undefined;

/** What became of a lookup. With neither `results` nor `problem`, it was skipped: a parameter that it needs was left out. */
export interface Looked {
  lookup: LinkedLookup;
  /** One for each item of `each`, or else one. */
  results?: CallResult[];
  /** What expressions see under its name. */
  data?: Json;
  /** Why it has no data, for the owner. */
  problem?: string;
}

export interface LookupInput {
  /** The call's arguments. */
  given: JsonObject;
  /** Each lookup's data is added to it. */
  scope: Scope;
  limit: TimeLimit;
  read: Read;
}

const TOO_MANY = `One check makes at most ${MAX_LOOKUP_CALLS} calls, and this would take more.`;

/** Makes lookups side by side. Each waits only for those whose data it needs. */
export function makeLookups(lookups: LinkedLookup[], input: LookupInput): Promise<Looked[]> {
  const byName = new Map<string, Promise<Looked>>();
  const started = lookups.map((lookup) => {
    const earlier = lookup.after.flatMap((name) => byName.get(name) ?? []);
    const looking =
      earlier.length > 0
        ? Promise.all(earlier).then((needed) => makeLookup(lookup, input, needed))
        : makeLookup(lookup, input, []);
    if (!lookup.serves) byName.set(lookup.name, looking);
    return looking;
  });
  return Promise.all(started);
}

async function makeLookup(lookup: LinkedLookup, input: LookupInput, needed: Looked[]): Promise<Looked> {
  if (!lookup.needs.every((name) => isGiven(input.given[name]))) return { lookup };
  const lacking = needed.find(({ data }) => data === undefined);
  if (lacking)
    return { lookup, problem: lacking.problem && `It needs the lookup ${lacking.lookup.name}, which failed.` };
  const calls = argumentsOf(lookup, input);
  if (typeof calls === "string") return { lookup, problem: calls };
  const results = await input.read(lookup.tool, calls);
  if (!results) return { lookup, problem: TOO_MANY };
  const problem = results.map((result) => problemOf(result, lookup.tool)).find(Boolean);
  if (problem) return { lookup, results, problem };
  const all = results.map((result) => (result.ok ? result.data : null));
  const data = lookup.each ? all : (all[0] ?? null);
  if (!lookup.serves) input.scope[lookup.name] = data;
  return { lookup, results, data };
}

/** The arguments of each call, or why they cannot be worked out. */
function argumentsOf(
  { each, arguments: written }: LinkedLookup,
  { given, scope, limit }: LookupInput,
): JsonObject[] | string {
  const failed = ({ source }: Expression, problem: string): string => `${source} could not be worked out. ${problem}`;
  const { value: items = [null], problem } = each?.evaluate(scope, limit) ?? {};
  if (each && (problem || !Array.isArray(items))) return failed(each, problem ?? "It must give a list.");
  if (!Array.isArray(items) || items.length > MAX_LOOKUP_CALLS) return TOO_MANY;
  const calls: JsonObject[] = [];
  for (const item of items) {
    const args: JsonObject = {};
    for (const [name, argument] of written) {
      if (typeof argument === "string") {
        if (given[argument] !== undefined) args[name] = given[argument];
        continue;
      }
      const { value, problem } = argument.evaluate(each ? Object.assign(scope, { item }) : scope, limit);
      if (problem !== undefined) return failed(argument, problem);
      args[name] = value;
    }
    calls.push(args);
  }
  return calls;
}

function problemOf(result: CallResult, tool: string): string | undefined {
  if (!result.ok) return `${tool} ended as ${result.code}. ${result.detail}`;
  if (result.pending) return `${tool} had not finished.`;
  return result.truncated ? `The response of ${tool} was cut. Raise its max_response_kb.` : inputProblem(result.data);
}
