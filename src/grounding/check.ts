import { isObject } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { byDistance } from "./distant.js";
import { traceEmbedded } from "./embedded.js";
import { MOST_NUMBERS_IN_EXCERPTS } from "./said-dates.js";
import { formsOf } from "./schema-forms.js";
import type { Scope } from "./scope.js";
import { type GroundingContext, gatherEvidence, type Source } from "./sources.js";
import { isDefault } from "./stand-ins.js";
import { judgeValue, passed, stopped, type Verdict } from "./verdict.js";

export interface Grounding {
  ok: boolean;
  /** The arguments that could not be traced, in whole or in part. */
  ungrounded: string[];
  /** Where each of the others came from. */
  sources: Record<string, Source[]>;
  /** For each ungrounded argument, a sentence for the model: which value was stopped, why, and what to do. */
  causes: Record<string, string>;
  /**
   * In a write, the paths (`payments.0.amount`) of values that are not the visitor's words, but may go to an approval
   * with a mark that says so. They are not in `ungrounded`. A write that has any must wait for an approval.
   */
  unsourced: string[];
}

/** No API nests so deep, and a value that does is not followed. */
const DEEPEST = 32;

/** Traces each argument of a proposed call to the visitor's words or identity, an earlier result, or the schema. */
export function checkGrounding(
  schema: JsonSchema,
  args: Record<string, unknown>,
  context: GroundingContext,
): Grounding {
  if (!isObject(schema)) throw new TypeError("checkGrounding needs the tool's parameters as a JSON Schema object.");
  if (!isObject(args)) throw new TypeError("checkGrounding needs the arguments as an object. Parse JSON text first.");
  if (!Array.isArray(context?.messages))
    throw new TypeError("checkGrounding needs { messages }: a list of { role, content }.");
  if (context.now !== undefined && !(context.now instanceof Date && context.now.getTime() >= 0))
    throw new TypeError("checkGrounding needs `now` as a valid Date.");
  if (![undefined, "read", "write"].includes(context.effect))
    throw new TypeError('checkGrounding needs `effect` as "read" or "write".');
  if (context.instructions !== undefined && typeof context.instructions !== "string")
    throw new TypeError("checkGrounding needs `instructions` as text.");
  if (context.page !== undefined && !isObject(context.page))
    throw new TypeError("checkGrounding needs `page` as an object of route values.");
  const [root = schema] = formsOf(schema, args, schema);
  const scope: Scope = {
    name: "",
    path: "",
    schema: root,
    siblings: args,
    root: { ...schema, ...root },
    ...byDistance(gatherEvidence(context)),
    budget: { excerpts: MOST_NUMBERS_IN_EXCERPTS },
    context: { ...context, now: context.now ?? new Date() },
  };
  const verdicts = Object.entries(args).map(([name, value]) => ({ name, ...judgeMember(name, value, scope, 0) }));
  const causes = verdicts.flatMap(({ name, cause }) => (cause ? [[name, cause] as const] : []));
  const kept = verdicts.filter(({ cause }) => !cause);
  return {
    ok: causes.length === 0,
    ungrounded: causes.map(([name]) => name),
    sources: Object.fromEntries(kept.map(({ name, sources }) => [name, sources])),
    causes: Object.fromEntries(causes),
    unsourced: kept.flatMap(({ unsourced }) => unsourced),
  };
}

function judge(value: unknown, scope: Scope, schema: unknown, depth: number): Verdict {
  if (value === null || value === undefined) return passed([]);
  if (depth > DEEPEST) return stopped(`${scope.name} is nested too deeply. Send a simpler value.`);
  let best: Verdict | undefined;
  for (const form of formsOf(schema, value, scope.root, scope.schema)) {
    const verdict = judgeForm(value, { ...scope, schema: form }, depth + 1);
    if (!verdict.cause && verdict.unsourced.length === 0) return verdict;
    if (!best || (best.cause && !verdict.cause)) best = verdict;
  }
  return best ?? stopped(`${scope.path} fits none of its schema's alternatives.`);
}

function judgeForm(value: unknown, scope: Scope, depth: number): Verdict {
  const { schema } = scope;
  if (schema["x-grounding"] === "off") return passed([{ from: "unchecked" }]);
  if (isDefault(value, scope.name, schema)) return passed([{ from: "schema" }]);
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean")
    return judgeValue(value, scope);
  if (Array.isArray(value)) {
    // A list's description and place are those of its items.
    const items = { description: schema.description, "x-in": schema["x-in"], ...schema.items };
    const clean = new Set<unknown>();
    return judgeAll(value.entries(), ([index, item]) => {
      if (clean.has(item)) return passed([]);
      const verdict = judge(item, { ...scope, path: `${scope.path}.${index}` }, items, depth);
      if (verdict.unsourced.length === 0) clean.add(item);
      return verdict;
    });
  }
  return isObject(value)
    ? judgeAll(Object.entries(value), ([name, member]) =>
        judgeMember(name, member, { ...scope, siblings: value }, depth),
      )
    : stopped(`${scope.path} is not a JSON value.`);
}

function judgeMember(name: string, value: unknown, parent: Scope, depth: number): Verdict {
  const { properties = {}, additionalProperties } = parent.schema;
  const scope = { ...parent, name, path: parent.path === "" ? name : `${parent.path}.${name}` };
  if (Object.hasOwn(properties, name)) return judge(value, scope, properties[name], depth);
  // A key that the schema does not list is the model's own text too.
  if (!traceEmbedded(name, parent).traced) return stopped(`The key ${scope.path} has no source. Leave it out.`);
  return judge(value, scope, additionalProperties, depth);
}

/** One verdict for all the parts of a list or object. The first part that is stopped stops the whole. */
function judgeAll<T>(parts: Iterable<T>, judgePart: (part: T) => Verdict): Verdict {
  const sources = new Map<string, Source>();
  const unsourced: string[] = [];
  for (const part of parts) {
    const verdict = judgePart(part);
    if (verdict.cause) return verdict;
    for (const source of verdict.sources) sources.set(`${source.from}${source.message}`, source);
    for (const path of verdict.unsourced) unsourced.push(path);
  }
  return { sources: [...sources.values()], unsourced };
}
