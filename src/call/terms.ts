import { hash } from "node:crypto";
import type { Expression, Scope, TimeLimit } from "../expression/index.js";
import { kindOfParameter } from "../extract/parameter-kind.js";
import { canonical, type Json, type JsonObject, leavesOf } from "../protocol/json.js";
import { type Detail, NO_TERMS, type TeamRule, type Terms } from "../protocol/rules.js";
import type { Parameter } from "../tool/parameters.js";
import { parametersReadBy } from "../tool/policy.js";
import { type Call, inVisitorsLanguage, readerOf } from "./call-state.js";
import { formatValue, type Reader } from "./card-format.js";
import { Failure } from "./failure.js";

const MAX_ELEMENTS = 500;
const MINUTE_MS = 60_000;

/** Works out `confirm_details`, and seals them and the values in a digest. */
export function termsOf(call: Call, values: JsonObject, teamRules: TeamRule[], scope: Scope, limit: TimeLimit): Terms {
  const sealed: Json[] = [values];
  const detailed: string[] = [];
  const teamDetails: Detail[] = [];
  const details = call.tool.tool.policy.details.flatMap(({ label, format, ...detail }) => {
    const evaluate = (expression: Expression): Json => {
      const { value, problem } = expression.evaluate(scope, limit);
      if (problem !== undefined)
        throw new Failure("rule_undecided", `The detail "${label}" could not be worked out. ${problem}`);
      if (!runsWithClock(expression, value, scope, limit)) sealed.push(value);
      return value;
    };
    const currency = detail.currency && evaluate(detail.currency);
    const leaves = leavesOf(evaluate(detail.value));
    if (leaves.length > MAX_ELEMENTS)
      throw new Failure(
        "rule_undecided",
        `The detail "${label}" has over ${MAX_ELEMENTS} elements. Show their number.`,
      );
    const isArgument = detail.value.path?.[0] === "args";
    const written = (texts: string[], reader: Reader): string =>
      texts
        .map((text) => formatValue(text, format, [currency], reader))
        .filter((text) => text.trim())
        .join(", ");
    const texts = leaves.map(String);
    // An argument may be an enum's member, which the owner can translate.
    const value = written(isArgument ? texts.map((text) => inVisitorsLanguage(call, text)) : texts, readerOf(call));
    if (!value) return [];
    detailed.push(...parametersShownBy(call, detail.value, !format && leaves.every(isWords)));
    if (teamRules.length > 0)
      teamDetails.push({
        label,
        value: written(texts, readerOf({ ...call, context: { timeZone: call.context.timeZone } })),
      });
    return { label: inVisitorsLanguage(call, label), value };
  });
  const isEmpty = Object.keys(values).length + details.length === 0;
  const digest = isEmpty ? NO_TERMS : hash("sha256", canonical(sealed)).slice(0, 32);
  return { digest, values, details, detailed, teamRules, ...(teamDetails.length > 0 && { teamDetails }) };
}

/** A detail shows the argument that it is, and the id whose record it names. A price that reads `args.nights` shows no nights. */
function parametersShownBy({ tool: { tool } }: Call, expression: Expression, isName: boolean): string[] {
  const read = parametersReadBy(expression);
  if (expression.path) return expression.path.length === 2 ? read : [];
  const isId = ({ name, schema }: Parameter): boolean => kindOfParameter(name, schema) === "identifier";
  return isName ? read.filter((name) => tool.parameters.some((one) => one.name === name && isId(one))) : [];
}

function isWords(leaf: Json): boolean {
  return typeof leaf === "string" && /\p{L}{2}/u.test(leaf);
}

/** "Hours left" differs at every check, so nobody could approve it. A fee that starts at a set time does not. */
function runsWithClock(expression: Expression, value: Json, scope: Scope, limit: TimeLimit): boolean {
  if (!expression.references.some(({ path }) => path[0] === "now")) return false;
  const later = expression.evaluate({ ...scope, now: new Date(Number(scope.now) + MINUTE_MS) }, limit).value;
  return later !== undefined && canonical(later) !== canonical(value);
}
