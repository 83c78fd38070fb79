import { stem } from "../../search/terms.js";
import type { Fit } from "./fit.js";
import { overlaps } from "./reading.js";
import type { Request } from "./request.js";
import { ACTION_OF } from "./vocabulary.js";

const CLEAR_FIT = 0.7;
const CLEAR_LEAD = 0.2;

/** Whether a model could only come to the same call, so that the call need not wait for one. */
export function isCertain(fit: Fit, runnerUp: Fit | undefined, request: Request): boolean {
  const { tool, score, assignment } = fit;
  const offers = [...assignment.values.values()];
  const wins =
    (score >= CLEAR_FIT || offers.some(({ shaped }) => shaped)) && score - (runnerUp?.score ?? 0) >= CLEAR_LEAD;
  const given = tool.slots.every((slot) => !slot.required || assignment.values.has(slot));
  const plainly = assignment.contested.size === 0 && offers.every(({ guessed }) => !guessed);
  const { reading, general, states } = request;
  const direct = !general && !states && !reading.cut && !reading.tokens.some(({ negated }) => negated);
  return !tool.acts && wins && given && plainly && direct && !saysMore(fit, request) && !hintsAtOpenSlot(fit, request);
}

function saysMore({ tool, assignment, unexplained }: Fit, { orders }: Request): boolean {
  // A look-up by identifier has nothing that one stray word could have been meant for.
  const byIdentifier =
    tool.slots.length > 0 && tool.slots.every((slot) => slot.kind === "identifier" && assignment.values.has(slot));
  return (
    unexplained.length > Number(byIdentifier) ||
    unexplained.some((token) => token.coded || /\d/.test(token.folded) || orders.includes(token))
  );
}

/** A word from the wording of a parameter that got no value is a constraint that would go unused. */
function hintsAtOpenSlot({ tool, assignment }: Fit, { reading }: Request): boolean {
  const open = tool.slots.filter((slot) => !assignment.values.has(slot));
  return reading.tokens.some((token) => {
    const term = stem(token.folded, tool.language);
    if (token.minor || tool.subject.has(term) || ACTION_OF.has(token.folded)) return false;
    if (assignment.used.some((used) => overlaps(used, token))) return false;
    return open.some(
      ({ nameTerms, terms, kind }) =>
        nameTerms.has(term) || (terms.has(term) && (kind === "boolean" || !tool.terms.has(term))),
    );
  });
}
