import type { JsonSchema } from "../protocol/json-schema.js";
import type { Evidence, GroundingContext, Source } from "./sources.js";

/** One value's place in the schema, and all that it may be traced to. */
export interface Scope {
  name: string;
  /** The way to the value from the top of the arguments: `payments.0.amount`. */
  path: string;
  schema: JsonSchema;
  /** The object that holds the value, or holds the list that does. */
  siblings: Record<string, unknown>;
  /** The schema of all the tool's parameters. */
  root: JsonSchema;
  evidence: Evidence[];
  /** Older messages, which are read only when a value is not found in `evidence`. */
  distant: Evidence[];
  /** How many more numbers the whole check may read as dates in long texts. */
  budget: { excerpts: number };
  context: GroundingContext & { now: Date };
}

/** Where a value came from, or nothing when it is ungrounded. */
export type Traced = Source[] | undefined;

/** The same scope, with only what the visitor said or proved. */
export function visitorsOwn(scope: Scope): Scope {
  return {
    ...scope,
    evidence: scope.evidence.filter(({ source }) => ["user", "visitor", "page"].includes(source.from)),
  };
}

/** The same scope, in which a picked label counts as said. That suits only values that the owner has listed. */
export function withPicks(scope: Scope): Scope {
  const asSaid = (one: Evidence): Evidence => (one.picked ? { ...one, source: { ...one.source, from: "user" } } : one);
  return { ...scope, evidence: scope.evidence.map(asSaid) };
}

export function firstSource(evidence: Evidence[], holds: (one: Evidence) => boolean): Traced {
  const found = evidence.find(holds);
  return found && [found.source];
}

export function firstTraced<T>(readings: T[], trace: (reading: T) => Traced): Traced {
  return readings.reduce<Traced>((traced, reading) => traced ?? trace(reading), undefined);
}

/** The sources of every part, or nothing as soon as one part has none. */
export function traceAll<T>(parts: Iterable<T>, trace: (part: T) => Traced): Traced {
  const sources = new Map<string, Source>();
  for (const part of parts) {
    const traced = trace(part);
    if (!traced) return undefined;
    for (const source of traced) sources.set(`${source.from}${source.message}`, source);
  }
  return [...sources.values()];
}
