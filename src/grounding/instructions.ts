import { traceIdentifier } from "./identifier.js";
import { traceNumber } from "./number.js";
import { isAbout, isAmount, isNamed } from "./parameter.js";
import type { Scope, Traced } from "./scope.js";
import { instructionsEvidence } from "./sources.js";

const VOUCHER = /\b(?:voucher|coupon|promo|promotion|discount)/;

function onlyInstructions(scope: Scope): Scope {
  const { instructions } = scope.context;
  return { ...scope, evidence: instructions ? [instructionsEvidence(instructions)] : [] };
}

/** An amount that the owner's instructions give: "Offer €10 for a late order." */
export function traceOwnersAmount(value: number, scope: Scope): Traced {
  return isAmount(scope) ? traceNumber(value, onlyInstructions(scope)) : undefined;
}

/** A voucher code that they give. A plain word of theirs is none, and neither is a plain number. */
export function traceOwnersVoucher(value: string, scope: Scope): Traced {
  const isVoucher = isNamed(scope, VOUCHER) || (isNamed(scope, /^codes?$/) && isAbout(scope, VOUCHER));
  if (!isVoucher || isNamed(scope, /\bids?$/) || !/^[\p{L}\d_-]+$/u.test(value) || !/\p{L}/u.test(value))
    return undefined;
  const isCode = /\d/.test(value) || (/.\p{Lu}/u.test(value) && scope.context.instructions?.includes(value));
  return isCode ? traceIdentifier(value, onlyInstructions(scope), []) : undefined;
}
