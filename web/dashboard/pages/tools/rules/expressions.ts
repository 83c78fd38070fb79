// The expressions of a draft, wherever they stand.
import { isContainer } from "../../../form/paths.js";
import { isUnparsed, unparsed } from "../../../form/unparsed.js";
import { type Condition, problemOf, writeCondition } from "../../../rules/condition.js";
import { withLookupRenamed } from "../../../rules/rename.js";
import { type Token, tokensOf } from "../../../rules/tokens.js";
import type { Draft } from "../draft.js";

/** `*` is every item or key. */
const PLACES = [
  "lookups.*.each",
  "lookups.*.arguments.*",
  "rules.*.require",
  "confirm_details.*.value",
  "confirm_details.*.currency",
  "parameters.*.value",
  "parameters.properties.*.value",
];

/** An expression as text. A file may hold a number, and the builder a rule that is not finished. */
export function sourceOf(expression: unknown): string {
  return isUnparsed(expression) ? expression.$unparsed : String(expression ?? "");
}

/** What the form holds for a condition. One that is not finished stops a save. */
export function requireFor(condition: Condition): unknown {
  const problem = problemOf(condition);
  return problem ? unparsed(writeCondition(condition), problem) : writeCondition(condition);
}

export function withExpressions(draft: Draft, change: (expression: string) => string): Draft {
  function changed(value: unknown, [key, ...rest]: string[]): unknown {
    if (key === undefined) {
      if (isUnparsed(value)) return { ...value, $unparsed: change(value.$unparsed) };
      return typeof value === "string" ? change(value) : value;
    }
    if (Array.isArray(value)) return key === "*" ? value.map((item) => changed(item, rest)) : value;
    if (!isContainer(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [name, key === "*" || key === name ? changed(inner, rest) : inner]),
    );
  }
  return PLACES.reduce((all, place) => changed(all, place.split(".")) as Draft, draft);
}

/** Every name that the draft's expressions hold, with its fields. */
export function pathsIn(draft: Draft): Token[] {
  const paths: Token[] = [];
  withExpressions(draft, (expression) => {
    paths.push(...tokensOf(expression).filter(({ path }) => path));
    return expression;
  });
  return paths;
}

/** The lookup keeps its place, since each can read only those above it. */
export function withLookupName(draft: Draft, from: string, to: string): Draft {
  const lookups = Object.entries(draft.lookups ?? {}).map(([name, lookup]) => [name === from ? to : name, lookup]);
  return withExpressions({ ...draft, lookups: Object.fromEntries(lookups) }, (one) => withLookupRenamed(one, from, to));
}
