import { kindOfParameter } from "../extract/parameter-kind.js";
import { recall } from "./distant.js";
import { isIsoMoment } from "./moment.js";
import type { Scope, Traced } from "./scope.js";
import type { Source } from "./sources.js";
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
  if (value === "" && scope.schema["x-in"] !== "path") return passed([]);
  const traced = traceValue(value, scope) ?? traceFurtherBack(value, scope);
  if (traced) return passed(traced);
  const kind = kindOfParameter(scope.name, scope.schema);
  const isCode = /country|currency/i.test(scope.name) && /^[A-Z]{2,3}$/.test(String(value));
  const mayBeMarked = isCode || kind === "number" || (kind !== "identifier" && isIsoMoment(String(value)));
  if (scope.context.effect === "write" && mayBeMarked) return { sources: [], unsourced: [scope.path] };
  return stopped(`${scope.path}: ${JSON.stringify(value)} is not in the visitor's messages or a result. Ask for it.`);
}

function traceFurtherBack(value: string | number | boolean, scope: Scope): Traced {
  const recalled = recall(scope.distant, String(value));
  return recalled.length > 0 ? traceValue(value, { ...scope, evidence: scope.evidence.concat(recalled) }) : undefined;
}
