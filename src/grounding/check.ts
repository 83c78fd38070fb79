import { isObject } from "../protocol/json.js";
import type { JsonSchema } from "../protocol/json-schema.js";
import { byDistance, recall } from "./distant.js";
import { traceEmbedded } from "./embedded.js";
import { formsOf } from "./schema-forms.js";
import { firstTraced, type Scope, type Traced, traceAll } from "./scope.js";
import { type GroundingContext, gatherEvidence, type Source } from "./sources.js";
import { isDefault } from "./stand-ins.js";
import { traceValue } from "./value.js";

export type { GroundingMessage, Source } from "./sources.js";

export interface Grounding {
  ok: boolean;
  /** The arguments that could not be traced, in whole or in part. */
  ungrounded: string[];
  /** Where each of the others came from. */
  sources: Record<string, Source[]>;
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
  const [root = schema] = formsOf(schema, args, schema);
  const scope: Scope = {
    name: "",
    schema: root,
    root: { ...schema, ...root },
    ...byDistance(gatherEvidence(context)),
    context: { ...context, now: context.now ?? new Date() },
  };
  const traced = Object.entries(args).map(([name, value]) => [name, traceMember(name, value, scope, 0)] as const);
  const ungrounded = traced.filter(([, sources]) => !sources).map(([name]) => name);
  const sources = Object.fromEntries(traced.flatMap(([name, found]) => (found ? [[name, found]] : [])));
  return { ok: ungrounded.length === 0, ungrounded, sources };
}

function trace(value: unknown, scope: Scope, schema: unknown, depth: number): Traced {
  if (value === null || value === undefined) return [];
  if (depth > DEEPEST) return undefined;
  const forms = formsOf(schema, value, scope.root, scope.schema);
  return firstTraced(forms, (form) => traceForm(value, { ...scope, schema: form }, depth + 1));
}

function traceForm(value: unknown, scope: Scope, depth: number): Traced {
  const { schema } = scope;
  if (schema["x-grounding"] === "off") return [{ from: "unchecked" }];
  if (isDefault(value, scope.name, schema)) return [{ from: "schema" }];
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean")
    return traceValue(value, scope) ?? traceFurtherBack(value, scope);
  if (Array.isArray(value)) {
    // A list's description and place are those of its items.
    const items = { description: schema.description, "x-in": schema["x-in"], ...schema.items };
    return traceAll(new Set(value), (item) => trace(item, scope, items, depth));
  }
  return isObject(value)
    ? traceAll(Object.entries(value), ([name, member]) => traceMember(name, member, scope, depth))
    : undefined;
}

function traceFurtherBack(value: string | number | boolean, scope: Scope): Traced {
  const recalled = recall(scope.distant, String(value));
  return recalled.length > 0 ? traceValue(value, { ...scope, evidence: scope.evidence.concat(recalled) }) : undefined;
}

function traceMember(name: string, value: unknown, scope: Scope, depth: number): Traced {
  const { properties = {}, additionalProperties } = scope.schema;
  if (Object.hasOwn(properties, name)) return trace(value, { ...scope, name }, properties[name], depth);
  // A key that the schema does not list is the model's own text too.
  return traceEmbedded(name, scope).traced && trace(value, { ...scope, name }, additionalProperties, depth);
}
