import { findDates } from "../extract/dates.js";
import { asciiDigits } from "../extract/digits.js";
import { causeOf } from "./causes.js";
import { traceDerived } from "./derived.js";
import { recall } from "./distant.js";
import { traceOwnersAmount, traceOwnersVoucher } from "./instructions.js";
import { memberOf, traceMember } from "./members.js";
import { isIsoMoment } from "./moment.js";
import { isIdentifier, isQuantity, kindOf } from "./parameter.js";
import { isElsewhere } from "./regions.js";
import { type Scope, type Traced, visitorsOwn, withPicks } from "./scope.js";
import type { Source } from "./sources.js";
import { isExample, isStandIn } from "./stand-ins.js";
import { standardOf, traceStandardName } from "./standard-codes.js";
import { traceValue } from "./value.js";

/** What the check found for one value, or for all the values of a list or object. */
export interface Verdict {
  sources: Source[];
  /** Paths of values that must be marked in an approval. */
  unsourced: string[];
  /** Set when the value is stopped: why, in words for the model. */
  cause?: string;
}

export const passed = (sources: Source[]): Verdict => ({ sources, unsourced: [] });
export const stopped = (cause: string): Verdict => ({ sources: [], unsourced: [], cause });

/** Whether one string, number or boolean passes, goes to the approval with a mark, or is stopped. */
export function judgeValue(value: string | number | boolean, scope: Scope): Verdict {
  const text = asciiDigits(String(value)).trim();
  // An empty path segment would make it a call to another address.
  if (text === "" && scope.schema["x-in"] !== "path") return passed([]);
  const isWrite = scope.context.effect === "write";
  const marked = (sources: Source[] = []): Verdict => ({ sources, unsourced: [scope.path] });

  const isSaid = (): Traced => traceValue(value, visitorsOwn(scope)) ?? traceStandardName(text, visitorsOwn(scope));
  if (isWrite && isElsewhere(text, scope) && !isSaid())
    return stopped(`${scope.path}: the visitor named another state or country for this city. Use theirs, or ask them.`);

  const member = kindOf(scope) === "enum" ? memberOf(text, scope) : undefined;
  if (member !== undefined) {
    if (!isWrite) return passed([{ from: "schema" }]);
    const chosen = traceMember(member, withPicks(scope)) ?? traceStandardName(member, withPicks(scope));
    return chosen ? passed(chosen) : marked();
  }

  const given = traceValue(value, scope) ?? traceFurtherBack(value, scope);
  if (given) return passed(given);
  if (scope.schema["x-grounding"] === "exact" || isStandIn(text, scope.name)) return stopped(causeOf(text, scope));
  const named = traceStandardName(text, scope) ?? traceOwnersVoucher(text, scope);
  if (named) return passed(named);

  if (isWrite && needsNoSource(text, scope)) return marked(traceOwnersAmount(Number(text), scope));
  const derived = traceDerived(text, scope);
  if (!derived) return stopped(causeOf(text, scope));
  return isWrite ? marked(derived) : passed(derived);
}

/** What a visitor can judge at a glance in an approval: a quantity, a date, or a country or currency code. */
function needsNoSource(text: string, scope: Scope): boolean {
  const kind = kindOf(scope);
  // A short value, such as `2` or `EUR`, may be the example by chance. A longer one was copied.
  if (kind === "enum" || (text.length > 3 && isExample(text, scope.schema))) return false;
  if (isQuantity(text, scope) || standardOf(scope)?.code.test(text)) return true;
  if (isIdentifier(scope)) return false;
  if (isIsoMoment(text)) return true;
  if (kind !== "date" && kind !== "time" && kind !== "date-time") return false;
  return /^\d+$/.test(text) || findDates(text, scope.context).some((span) => span.text === text);
}

function traceFurtherBack(value: string | number | boolean, scope: Scope): Traced {
  const recalled = recall(scope.distant, String(value));
  return recalled.length > 0 ? traceValue(value, { ...scope, evidence: scope.evidence.concat(recalled) }) : undefined;
}
