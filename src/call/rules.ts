import type { Expression, Scope, TimeLimit } from "../expression/index.js";
import type { Json } from "../protocol/json.js";
import type { RuleVerdict, TeamRule } from "../protocol/rules.js";
import { childOf } from "../tool/path.js";
import type { Rule } from "../tool/policy.js";
import { type Call, inVisitorsLanguage } from "./call-state.js";
import { Failure } from "./failure.js";

export type Decided = Pick<RuleVerdict, "verdict" | "problem">;

const NOT_REACHED: Decided = { verdict: "undecided", problem: "The check ended before the rules." };
const MOST_SHOWN_ELEMENTS = 10;
const LONGEST_SHOWN_TEXT = 200;

export async function decideRules(rules: Rule[], scope: Scope, limit: TimeLimit): Promise<Decided[]> {
  const decided: Decided[] = [];
  for (const { require, otherwise } of rules) {
    const { value, problem = "Its result is not true or false." } = require.evaluate(scope, limit);
    if (typeof value !== "boolean") decided.push({ verdict: "undecided", problem });
    else decided.push({ verdict: value ? "passed" : otherwise === "team" ? "team" : "refused" });
    const pause = limit.pause();
    if (pause) await pause;
  }
  return decided;
}

/**
 * Throws for the first rule that refuses, or that cannot be decided. Gives the rules that ask for the team, which come
 * last wherever they stand. `checkInputs` throws if something failed before the rules: that is the likelier cause.
 */
export function checkRules(call: Call, decided: Decided[], checkInputs: () => void): TeamRule[] {
  const failed = call.tool.tool.policy.rules.flatMap(({ require, message, otherwise }, index) => {
    const { verdict, problem } = decided[index] ?? NOT_REACHED;
    if (verdict === "passed") return [];
    const rule = { index, require: require.source, ...(message && { message: inVisitorsLanguage(call, message) }) };
    return { verdict, problem, otherwise, rule };
  });
  const first =
    failed.find(({ otherwise }) => otherwise !== "team") ?? failed.find(({ verdict }) => verdict === "undecided");
  if (first?.verdict === "refused") {
    const { index, require, message } = first.rule;
    const text = message && `Nothing was sent, because of this rule of the business: ${message} It has no exceptions.`;
    throw new Failure("refused_by_rule", `Rule ${index + 1} does not hold: ${require}`, { text, reason: message });
  }
  checkInputs();
  if (first)
    throw new Failure(
      "rule_undecided",
      `Rule ${first.rule.index + 1} could not be decided: ${first.rule.require}. ${first.problem}`,
    );
  return failed.map(({ rule }) => rule);
}

/** Each rule with its verdict and the values behind it. */
export function explainRules(rules: Rule[], decided: Decided[], scope: Scope, limit: TimeLimit): RuleVerdict[] {
  return rules.map(({ require, message }, index) => ({
    require: require.source,
    ...(decided[index] ?? NOT_REACHED),
    ...(message && { message }),
    values: valuesBehind(require, scope, limit),
  }));
}

function valuesBehind({ references, operands }: Expression, scope: Scope, limit: TimeLimit): Record<string, Json> {
  const values: Record<string, Json> = {};
  for (const { path } of references) {
    const isOuter = references.some(
      (other) => other.path.length > path.length && path.every((key, at) => other.path[at] === key),
    );
    const value = isOuter || path[0] === "now" ? undefined : shown(scope, path);
    if (value !== undefined) values[path.join(".")] = value;
  }
  for (const operand of operands) {
    const value = shown(operand.evaluate(scope, limit).value, []);
    if (value !== undefined) values[operand.source] = value;
  }
  return values;
}

/** The value at a path that goes through lists, cut to what is worth keeping in a trace. */
function shown(value: unknown, path: string[], depth = 0): Json | undefined {
  if (Array.isArray(value)) {
    if (depth > 1) return "[…]";
    const elements = value.slice(0, MOST_SHOWN_ELEMENTS).map((element) => shown(element, path, depth + 1) ?? null);
    return value.length > MOST_SHOWN_ELEMENTS ? [...elements, "…"] : elements;
  }
  const [key, ...rest] = path;
  if (key !== undefined) return shown(childOf(value as Json, key), rest, depth);
  if (typeof value === "object") return value && "{…}";
  if (typeof value !== "string" && typeof value !== "bigint") return value as Json | undefined;
  const text = String(value);
  return text.length > LONGEST_SHOWN_TEXT ? `${text.slice(0, LONGEST_SHOWN_TEXT).toWellFormed()}…` : text;
}
