import type { CallRequest } from "../../../../../src/api/tools.js";
import { askedOf, type Draft } from "../draft.js";

export interface TestInput extends Partial<Omit<CallRequest, "visitor">> {
  visitor?: Partial<CallRequest["visitor"]>;
}

/** A parameter's name may hold a dot, which in a field's path would go one level down. */
export function keyOf(name: string): string {
  return name.replaceAll(".", "%2E");
}

export function inputFrom(example: Record<string, unknown> = {}): TestInput {
  return { arguments: Object.fromEntries(Object.entries(example).map(([name, value]) => [keyOf(name), value])) };
}

/** With no email or phone typed, the visitor is the member. Left out altogether, the server counts them as verified. */
function visitorOf(typed: TestInput["visitor"] = {}, ownEmail: string | null): TestInput["visitor"] {
  if (typed.email || typed.phone) return typed;
  return typed.verified === false || typed.claims ? { ...typed, email: ownEmail ?? undefined } : undefined;
}

export function requestOf(
  tool: Draft,
  { arguments: typed = {}, visitor, ...context }: TestInput,
  ownEmail: string | null,
): TestInput {
  // A field that was emptied is left out, since a write would send the empty text.
  const filled = new Map(Object.entries(typed).filter(([, value]) => value !== ""));
  return {
    ...context,
    arguments: Object.fromEntries(
      askedOf(tool).flatMap(({ name }) => (filled.has(keyOf(name)) ? [[name, filled.get(keyOf(name))]] : [])),
    ),
    visitor: visitorOf(visitor, ownEmail),
  };
}
