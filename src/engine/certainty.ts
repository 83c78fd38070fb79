import { stem } from "../search/terms.js";
import type { FollowUp } from "./follow-up.js";
import { takesCodeIn } from "./known-tool.js";
import { overlaps, type Reading, type Token } from "./reading.js";
import type { Request } from "./request.js";
import type { Slot, Values } from "./slot.js";
import { ACTION_OF, BEFORE_A_VERB } from "./vocabulary.js";
import type { Candidate, Fit } from "./weigh.js";
import { leavesTime, wordingOf } from "./wording.js";

const CLEAR_CHANCE = 0.8;

/** Whether a model could only come to the same call as a clear read. It might word or work out any other value. */
export function isCertain(values: Values, unexplained: Token[], { verbs, reading }: Request): boolean {
  // A word that the tool does not know may be a day, or a verb of its own: "expedite ORD-1", but not "ETA on ORD-1".
  const asksMore = (token: Token): boolean => {
    const [previous] = reading.before(token, 1);
    const opens = previous?.clause !== token.clause || BEFORE_A_VERB.has(previous.folded);
    return reading.inDate(token) || (opens && !/^(?:on|of|for)$/.test(reading.after(token, 1)[0]?.folded ?? ""));
  };
  return (
    [...values.keys()].every(({ kind }) => kind === "identifier" || kind === "enum") &&
    verbs.every(({ action }) => action === "look") &&
    !unexplained.some(asksMore)
  );
}

/** Whether a message plainly asks for one read, and gives all that the read needs. */
export function isClear({ fit, chance }: Candidate, candidates: Candidate[], request: Request): boolean {
  if (!fit || fit.tool.acts || chance < CLEAR_CHANCE) return false;
  const { tool, assignment } = fit;
  const { reading } = request;
  const others = candidates.flatMap((other) => (other.fit && other.fit !== fit ? other.fit : []));
  const given = tool.slots.every((slot) => !slot.required || assignment.values.has(slot));
  const plainly = assignment.contested.size === 0 && [...assignment.values.values()].every(({ guessed }) => !guessed);
  const { subject, shared } = wordingOf(tool, reading);
  const isNamed = assignment.values.size > 0 || subject > 0 || shared > 1;
  const direct = isNamed && (request.wants || fit.unexplained.length === 0) && isAffirmed(reading);
  return given && plainly && direct && !saysMore(fit, others, request) && !hintsAtOpenSlot(fit, request);
}

/** The same for an answer to a question: it gives a look-up all its values, and says nothing else. */
export function isClearAnswer({ tool, thread, leftOver, solicited }: FollowUp, { reading }: Request): boolean {
  const plainly = (slot: Slot): boolean =>
    slot.kind !== "query" && thread.latest.values.has(slot) && !thread.latest.values.get(slot)?.guessed;
  return solicited && !tool.acts && leftOver <= 0 && tool.slots.every(plainly) && isAffirmed(reading);
}

function isAffirmed({ cut, tokens }: Reading): boolean {
  return !cut && !tokens.some(({ negated }) => negated);
}

function saysMore({ tool, assignment, unexplained }: Fit, others: Fit[], { orders, reading, wants }: Request): boolean {
  const meansAnother = ({ folded }: Token): boolean =>
    others.some(
      ({ tool: other }) =>
        takesCodeIn(other, reading.codes, true) &&
        [other.subject, other.memberTerms].some((terms) => terms.has(stem(folded, other.language))),
    );
  // A request for a look-up by identifier has nothing that one stray word could have been meant for.
  const byIdentifier =
    tool.slots.length > 0 && tool.slots.every((slot) => slot.kind === "identifier" && assignment.values.has(slot));
  return (
    unexplained.length > Number(byIdentifier && wants) ||
    unexplained.some(meansAnother) ||
    leavesTime(tool, reading) ||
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
      ({ name, nameTerms, terms, kind }) =>
        name === token.folded ||
        nameTerms.has(term) ||
        (terms.has(term) && (kind === "boolean" || !tool.terms.has(term))),
    );
  });
}
