import { asciiDigits } from "../extract/digits.js";
import type { ParameterKind } from "../extract/parameter-kind.js";
import { isStopWord } from "../search/stop-words.js";
import { traceEmbedded } from "./embedded.js";
import { traceExactText } from "./exact-text.js";
import { traceEmails, traceIdentifier, tracePhone, traceUrl } from "./identifier.js";
import { traceLegend } from "./legend.js";
import { traceLength } from "./lengths.js";
import { isIsoMoment, traceMoment } from "./moment.js";
import { traceNumber } from "./number.js";
import { isAbout, kindOf } from "./parameter.js";
import { traceDatePart } from "./said-dates.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { traceShortText } from "./short-text.js";
import { withoutOffers } from "./sources.js";
import { isExample, isStandIn } from "./stand-ins.js";

const NUMERAL = /^-?\d+(?:\.\d+)?$/;
const MINOR_UNITS = /\b(?:cents|pence|minor|smallest (?:currency )?unit)\b/;
const UNIX_TIME = /^[12]\d{9}(?:000)?$/;

/** Traces one string, number or boolean by the rule for its kind. */
export function traceValue(value: string | number | boolean, scope: Scope): Traced {
  const { name, schema } = scope;
  const text = asciiDigits(String(value)).trim();
  const override = schema["x-grounding"];
  const kind = kindOf(scope);
  if (!override && isFlag(value, kind, scope)) return [{ from: "schema" }];
  if (isStandIn(text, name)) return traceStandIn(text, visitorsOwn(scope));
  // "At" and "or" are words, not Austria and Oregon.
  if (/^[A-Z]{2,3}$/.test(text) && isStopWord(text.toLowerCase()) && kind !== "free") {
    const code = new RegExp(`\\b${text}\\b`);
    return firstSource(withoutOffers(scope.evidence), (one) => code.test(one.text));
  }
  // Free text that copies an example is no rewording, so it must have been said.
  const traced = isExample(text, schema)
    ? traceKind(text, kind === "free" ? "text" : kind, { ...scope, evidence: withoutOffers(scope.evidence) })
    : traceKind(text, kind === "free" && !override && typeof value === "number" ? "number" : kind, scope);
  return traced ?? (override ? undefined : traceLegend(text, scope));
}

/** Here punctuation counts: asking about "my order id" is not saying `<order id>`. */
function traceStandIn(text: string, scope: Scope): Traced {
  const evidence = scope.evidence.filter((one) => one.text.toLowerCase().includes(text.toLowerCase()));
  return traceIdentifier(text, { ...scope, evidence }, []);
}

function isFlag(value: string | number | boolean, kind: ParameterKind, { schema }: Scope): boolean {
  if (kind === "boolean") return /^(?:true|false)$/.test(String(value));
  if (typeof value === "boolean" && [schema.type].flat().includes("boolean")) return true;
  // A parameter with no type takes a boolean, unless its name or place asks for something else.
  return typeof value === "boolean" && schema.type === undefined && kind === "text";
}

function traceKind(text: string, kind: ParameterKind, scope: Scope): Traced {
  switch (kind) {
    case "identifier":
      return traceIdentifier(text, scope);
    case "email":
      return traceEmails(text, scope);
    case "phone":
      return tracePhone(text, scope);
    case "url":
      return traceUrl(text, scope);
    case "free": {
      const { traced } = traceEmbedded(text, scope);
      return traced?.length === 0 ? [{ from: "unchecked" }] : traced;
    }
    default:
      return traceByLook(text, kind, scope);
  }
}

/** Names mislead (`day` may be "Monday" or 5, and `when` a date), so the value's own form decides. */
function traceByLook(text: string, kind: ParameterKind, scope: Scope): Traced {
  if (isIsoMoment(text)) return traceMoment(text, scope);
  if (NUMERAL.test(text)) {
    const number = Number(text);
    // Past 15 digits two numbers can be equal as floats, and a leading zero marks a code.
    if (/^-?(?:0\d{2,}|\d{16,})$/.test(text)) return traceIdentifier(text, scope);
    const instant = UNIX_TIME.test(text) ? new Date(Number(text.slice(0, 10)) * 1000).toISOString() : undefined;
    return (
      traceNumber(number, scope) ??
      (isAbout(scope, MINOR_UNITS) ? traceNumber(number / 100, scope) : undefined) ??
      traceDatePart(number, scope) ??
      traceLength(number, scope) ??
      (instant ? traceMoment(instant, scope) : undefined)
    );
  }
  const isDated = kind === "date" || kind === "time" || kind === "date-time" || /^\d\d?[:/]\d/.test(text);
  if (isDated && /\d/.test(text)) return traceMoment(text, scope);
  const isWrite = scope.context.effect === "write";
  const given = { ...scope, evidence: withoutOffers(scope.evidence) };
  if (isDated) return (isWrite ? traceExactText : traceShortText)(text, given) ?? traceMoment(text, scope);
  const { traced, rest } = traceEmbedded(text, scope);
  if (!traced || !/[\p{L}\p{N}]/u.test(rest)) return traced;
  const words = isWrite ? traceExactText(text, given) : traceShortText(rest, scope);
  return words && [...traced, ...words];
}
