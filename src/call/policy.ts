import { type Expression, inputProblem, type Scope, TimeLimit } from "../expression/index.js";
import { isMoney } from "../extract/money.js";
import type { FailureCode } from "../protocol/result.js";
import type { Terms } from "../protocol/rules.js";
import { convert, isGiven } from "../tool/convert.js";
import type { Parameter } from "../tool/parameters.js";
import { parametersReadBy } from "../tool/policy.js";
import { type Arguments, argumentsAsJson, filledAsJson } from "./arguments.js";
import type { Call } from "./call-state.js";
import { constraintProblem } from "./constraints.js";
import { Failure, invalidArguments } from "./failure.js";
import { type Looked, makeLookups, type Read } from "./lookups.js";
import { notify } from "./notify.js";
import { checkRules, type Decided, decideRules, explainRules } from "./rules.js";
import { checkSources, checkTies, isNotFound } from "./sources.js";
import { termsOf } from "./terms.js";

type CallScope = Scope & { args: Scope };

/** These say something about the visitor, who may be able to mend it. */
const ACCESS_CODES: FailureCode[] = ["verification_required", "other_identity", "signed_out"];

/**
 * The stages between a call's arguments and its request: lookups, ownership, values and rules. It adds what code fills
 * in to `args`. With `toApprove`, it gives the terms to put to the visitor, and does not ask for the team's approval.
 */
export async function checkPolicy(
  call: Call,
  args: Arguments,
  read: Read,
  toApprove: boolean,
): Promise<Terms | undefined> {
  const { tool } = call.tool;
  const given = argumentsAsJson(args, tool.parameters);
  const unfit = inputProblem(given);
  if (unfit) throw invalidArguments(unfit);
  const scope = scopeOf(call, args);
  const limit = new TimeLimit();
  const looked = await makeLookups(tool.lookups, { given, scope, limit, read });
  let decided: Decided[] = [];
  try {
    checkSources(looked, given, args);
    // No rule speaks before ownership is clear, since its message would tell of the record.
    for (const one of looked) if (one.problem && takesArguments(one)) refuseFailed(one);
    if (tool.lookups.some(({ ties }) => ties.length > 0)) checkTies(call, looked, given);

    const valueProblem = fillValues(call, args, scope, limit);
    decided = await decideRules(tool.policy.rules, scope, limit);
    // A refusal says more than "the order has no parcels yet", so it comes before a lookup or a value that failed.
    const teamRules = checkRules(call, decided, () => {
      for (const one of looked) refuseFailed(one);
      if (valueProblem) throw new Failure("rule_undecided", valueProblem);
    });

    const { approved, withoutTeam } = call.options;
    const isWaived = teamRules.every(({ index }) => approved?.teamRules?.includes(index));
    if (!toApprove && !approved && isWaived) return undefined;
    const terms = termsOf(call, filledAsJson(args, tool.parameters), teamRules, scope, limit);
    if (approved && approved.digest !== terms.digest)
      throw new Failure("terms_changed", "A value or a detail has changed since the approval was shown.", { terms });
    if (isWaived || (toApprove && !withoutTeam)) return terms;
    const detail = `The team decides, because this does not hold: ${teamRules.map(({ require }) => require).join("; ")}`;
    throw new Failure("needs_team", detail, { terms, reason: teamRules.find(({ message }) => message)?.message });
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== "rule_undecided") throw error;
    // An address would not mend a lookup whose own call failed.
    if (!lacksEmail(call) || looked.some(({ results }) => results?.some(({ ok }) => !ok))) throw error;
    throw new Failure("verification_required", `visitor.email is read, and none is proven. ${error.message}`);
  } finally {
    report(call, args, looked, decided, scope, limit);
  }
}

/** Whether a rule, a value or a lookup reads an address that a verified visitor, such as a caller, has yet to prove. */
function lacksEmail({ tool: { tool }, context: { visitor } }: Call): boolean {
  const isRead = tool.policy.references.some(({ path }) => path[0] === "visitor" && path[1] === "email");
  return isRead && visitor?.verified === true && !visitor.email;
}

function scopeOf({ context, runtime }: Call, args: Arguments): CallScope {
  const { visitor, channel = "website", byProgram } = context;
  const { id, email, phone, claims = {} } = visitor ?? {};
  return {
    args: Object.fromEntries(args),
    visitor: visitor?.verified
      ? { verified: true, id, claims, ...(email && { email }), ...(phone && { phone }) }
      : { verified: false, claims: {} },
    channel: byProgram ? "api" : channel,
    now: new Date(runtime.now()),
  };
}

function takesArguments({ lookup: { each, arguments: args } }: Looked): boolean {
  const parts = [...(each ? [each] : []), ...args.map(([, argument]) => argument)];
  return parts.some((part) => typeof part === "string" || parametersReadBy(part).length > 0);
}

/** Nothing of what the lookup's API said is passed on, except in the owner's `detail`. */
function refuseFailed({ lookup, results = [], problem }: Looked): void {
  if (!problem || lookup.serves) return;
  const detail = `The lookup ${lookup.name} failed. ${problem}`;
  const failure = results.find((result) => !result.ok);
  if (failure && ACCESS_CODES.includes(failure.code)) throw new Failure(failure.code, detail);
  if (failure && isNotFound(failure) && takesArguments({ lookup }))
    throw new Failure(lookup.ties.length > 0 ? "other_identity" : "not_found", detail);
  throw new Failure("rule_undecided", detail);
}

/** Works out each `value`. Gives the first problem, and leaves that parameter out. */
function fillValues(
  { tool: { tool, profile } }: Call,
  args: Arguments,
  scope: CallScope,
  limit: TimeLimit,
): string | undefined {
  const problems: string[] = [];
  for (const { name } of tool.parameters) if (args.has(name)) scope.args[name] = args.get(name);
  for (const { parameter, value: expression } of tool.policy.values) {
    const { name, schema, required } = parameter;
    const result = expression.evaluate(scope, limit);
    const isEmptyAmount = !isGiven(result.value) && !result.problem && needsAmount(parameter, expression, profile.name);
    if (result.value === null && !required && !isEmptyAmount) continue;
    const { value = null, problem } = result.problem ? result : convert(result.value, schema, name, profile.effect);
    const wrong = isEmptyAmount ? "The amount is empty." : (problem ?? constraintProblem(value, schema, name));
    if (wrong) problems.push(`The value of ${name} could not be worked out. ${wrong}`);
    else {
      args.set(name, value);
      scope.args[name] = value;
    }
  }
  return problems[0];
}

/** A refund with no amount often refunds everything. So only a `null` that the owner wrote leaves an amount out. */
function needsAmount({ name, schema }: Parameter, { source }: Expression, toolName: string): boolean {
  return !/\bnull\b/.test(source) && isMoney(name, schema, { outer: toolName, beside: [] });
}

function report(
  call: Call,
  args: Arguments,
  looked: Looked[],
  decided: Decided[],
  scope: Scope,
  limit: TimeLimit,
): void {
  const { onRules } = call.options;
  const { policy, parameters } = call.tool.tool;
  if (!onRules || policy.lookups.length + policy.rules.length + policy.values.length === 0) return;
  const lookups = looked.flatMap(({ lookup: { name, tool, serves }, data, problem }) =>
    serves ? [] : { name, tool, ...(data !== undefined && { data }), ...(problem && { problem }) },
  );
  const rules = explainRules(policy.rules, decided, scope, limit);
  notify(call.runtime, () => onRules({ lookups, values: filledAsJson(args, parameters), rules }));
}
