import { traceCalendarNumber, traceDerivedMoment } from "./derived-dates.js";
import { traceEmbedded } from "./embedded.js";
import { traceDialledPhone, traceDictatedEmail } from "./identifier.js";
import { traceOwnersAmount } from "./instructions.js";
import { traceListed } from "./legend.js";
import { numbersIn } from "./number.js";
import { tracePaging } from "./paging.js";
import { isIdentifier, isNamed, isPartyOrAddress, isQuantity, kindOf } from "./parameter.js";
import { tracePlaceCode, traceTimeZone } from "./place-codes.js";
import { traceRegion } from "./regions.js";
import { traceReworded } from "./reworded.js";
import { firstSource, type Scope, type Traced, visitorsOwn } from "./scope.js";
import { isExample } from "./stand-ins.js";
import { traceLikelyCode } from "./standard-codes.js";
import { traceValue } from "./value.js";

const ARITHMETIC = /^[\d\s.,+\-*/^%()]+$/;
const MONEY = /(?:\p{Sc} ?\d[\d,.]{0,8}|(?<![\w.,/-])\d[\d,]{0,8}[.,]\d\d?)(?![\w/-]|[.,]\d)/gu;
const DAY = /\b\d{4}-\d\d-\d\d\b(?!-)/g;
const LARGEST_HEAD_COUNT = 20;

/**
 * A value that nobody gave, but that follows from what was given. A read may carry it. A write takes it to the
 * approval with a mark.
 */
export function traceDerived(text: string, scope: Scope): Traced {
  const kind = kindOf(scope);
  if (kind === "phone") return traceDialledPhone(text, scope);
  if (kind === "email") return traceDictatedEmail(text, scope);
  if (kind === "free") return traceWithoutSums(text, scope);
  // An American zip code may be given with four more digits.
  if (isNamed(scope, /\b(?:zip|postal)/) && /^\d{5}$/.test(text))
    return firstSource(visitorsOwn(scope).evidence, (one) => new RegExp(`\\b${text}-\\d{4}\\b`).test(one.text));
  const code = traceLikelyCode(text, scope) ?? traceRegion(text, scope) ?? tracePlaceCode(text, scope);
  if (code || isIdentifier(scope) || kind === "enum") return code;
  // A calculator's input names no record, whatever numbers it holds.
  if (isNamed(scope, /\b(?:expression|formula)$/) && ARITHMETIC.test(text) && !isExample(text, scope.schema))
    return [{ from: "unchecked" }];
  if (isQuantity(text, scope)) return traceDerivedNumber(Number(text), scope) ?? traceAcceptedOffer(text, scope);
  if (/^-?[\d.]+$/.test(text)) return undefined;
  return (
    traceDerivedMoment(text, scope) ??
    traceTimeZone(text, scope) ??
    (isPartyOrAddress(scope) ? undefined : traceListed(text, scope)) ??
    (scope.context.effect === "write" ? traceReworded(text, scope) : undefined) ??
    traceAcceptedOffer(text, scope)
  );
}

function traceDerivedNumber(value: number, scope: Scope): Traced {
  return (
    traceOwnersAmount(value, scope) ??
    tracePaging(value, scope) ??
    traceCalendarNumber(value, scope) ??
    traceHeadCount(value, scope)
  );
}

/** "Two adults and one child" are three guests. */
function traceHeadCount(value: number, scope: Scope): Traced {
  if (value > LARGEST_HEAD_COUNT) return undefined;
  return firstSource(visitorsOwn(scope).evidence, (one) => {
    const counts = numbersIn(one).filter(({ ordinal }) => !ordinal);
    return counts.some((first, i) => {
      const second = counts[i + 1];
      const isJoined =
        second && /^ \p{L}+,? (?:and|plus|und|y|et|e|і|та|और) $/iu.test(one.text.slice(first.end, second.start));
      return isJoined && first.value + second.value === value;
    });
  });
}

/** A note may hold a sum of money that the model worked out. In a write, the visitor can also check a date. */
function traceWithoutSums(text: string, scope: Scope): Traced {
  const rest = (scope.context.effect === "write" ? text.replace(DAY, ";") : text).replace(MONEY, ";");
  return rest === text ? undefined : traceEmbedded(rest, scope).traced;
}

/** What the assistant offered, and the visitor has answered since. It is never a code, a link, a payee or an address. */
function traceAcceptedOffer(text: string, scope: Scope): Traced {
  if (isPartyOrAddress(scope) || isExample(text, scope.schema)) return undefined;
  if (!traceEmbedded(text.replace(DAY, ";").replace(/^[\d.:T;]+$/, ""), scope).traced) return undefined;
  const answered = scope.evidence.find(({ source, picked }) => picked || source.from === "user")?.source.message ?? -1;
  const offers = scope.evidence.filter(
    ({ source }) => source.from === "assistant" && (source.message ?? 0) <= answered,
  );
  // They are read as results are, which the checks of numbers and dates accept.
  const evidence = offers.map((one) => ({ ...one, source: { ...one.source, from: "tool" as const } }));
  return traceValue(text, { ...scope, evidence })?.map((source) => ({ ...source, from: "assistant" }));
}
