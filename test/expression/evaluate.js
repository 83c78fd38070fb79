import { Expression, TimeLimit } from "../../src/expression/index.js";

export const NOW = new Date("2030-03-31T12:00:00Z");

export const evaluate = (source, scope = {}) =>
  Expression.compile(source).evaluate({ now: NOW, ...scope }, new TimeLimit());

/** The value, or else the problem. */
export function resultOf(source, scope) {
  const { value, problem } = evaluate(source, scope);
  return problem ?? value;
}
