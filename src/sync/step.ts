import type { Difference } from "../api/imports.js";
import { type Change, changesBetween } from "../protocol/differences.js";

/** One thing that a push or a pull would change. A change to a secret has a path and no values. */
export interface Step extends Omit<Difference, "fields"> {
  changes: Change[];
}

/** Steps, and what carries them out. Nothing is changed until `apply`. */
export interface Plan {
  steps: Step[];
  apply(): Promise<unknown>;
}

/** The plan that turns `before` into `after`, where a missing one means adding or removing. */
export function planChange(
  kind: Step["kind"],
  name: string,
  [before, after]: [object | undefined, object | undefined],
  apply: () => unknown,
): Plan {
  const changes = before && after ? changesBetween(before, after) : [];
  const action = before ? (after ? "change" : "remove") : "add";
  if (action === "change" && changes.length === 0) return inOrder([]);
  return { steps: [{ kind, name, action, changes }], apply: async () => apply() };
}

export function inOrder(plans: Plan[]): Plan {
  return {
    steps: plans.flatMap(({ steps }) => steps),
    async apply(): Promise<void> {
      for (const plan of plans) await plan.apply();
    },
  };
}

export function only(fields: string[], definition: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(definition).filter(([field]) => fields.includes(field)));
}

export function named<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  return items.find((item) => item.name === name);
}

/** The names that `items` have and `others` lack. */
export function onlyIn(items: { name: string }[], others: { name: string }[]): string[] {
  return items.map(({ name }) => name).filter((name) => !named(others, name));
}
