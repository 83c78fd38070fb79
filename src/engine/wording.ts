import type { Assignment } from "./assign.js";
import { actionOfTerm, hasTerm, type KnownTool } from "./known-tool.js";
import { overlaps, type Reading, type Token } from "./reading.js";
import type { Request } from "./request.js";
import { introducesValue } from "./values/offer.js";
import { OWN } from "./vocabulary.js";

export interface Wording {
  /** The stems of the message's own words. */
  said: Set<string>;
  /** The share of the tool's name that the message has. */
  subject: number;
  /** How many words it shares with the whole wording. */
  shared: number;
  /** How much it has in common with the nearest example, from 0 to 1. */
  example: number;
}

export function wordingOf(tool: KnownTool, reading: Reading): Wording {
  const terms = reading.terms(tool.language);
  const said = new Set(terms.filter((_, at) => !reading.tokens[at]?.minor && !reading.tokens[at]?.coded));
  const named = [...tool.subject].filter((term) => hasTerm(said, term)).length;
  const shared = [...said].filter((term) => hasTerm(tool.terms, term) || tool.exampleTerms.has(term)).length;
  const likeness = (example: Set<string>): number =>
    (2 * [...example].filter((term) => said.has(term)).length) / Math.max(1, example.size + said.size);
  const example = Math.max(0, ...tool.examples.map(likeness));
  return { said, subject: named / Math.max(1, Math.min(2, tool.subject.size), named), shared, example };
}

/** Words that neither the tool's wording nor its arguments account for. */
export function unexplainedIn(request: Request, tool: KnownTool, assignment: Assignment): Token[] {
  const { reading } = request;
  const terms = reading.terms(tool.language);
  const isUsed = (token: Token): boolean => assignment.used.some((stretch) => overlaps(stretch, token));
  // A booking, a reservation and a purchase go by each other's names.
  const isBooking = (term: string): boolean => actionOfTerm(term, tool.language) === "book";
  return reading.tokens.filter((token, at) => {
    const term = terms[at] ?? "";
    if (token.minor || token.folded === "number" || isUsed(token)) return false;
    if (assignment.values.size > 0 && introducesValue(tool, token)) return false;
    if (token.coded || /^\d/.test(term)) return true;
    const verb = request.verbs.find((one) => one.token === token);
    return !(
      (verb && tool.actions.has(verb.action)) ||
      (isBooking(term) && [...tool.subject].some(isBooking)) ||
      hasTerm(tool.terms, term) ||
      tool.exampleTerms.has(term) ||
      tool.parameterTerms.has(term)
    );
  });
}

/** "My invoices" asks for more than a tool that needs one invoice's number can show. */
export function asksForSeveral(tool: KnownTool, reading: Reading, { values }: Assignment): boolean {
  if (reading.codes.length > 0 || !OWN.test(reading.plain)) return false;
  const terms = reading.terms(tool.language);
  const plurals = terms.filter(
    (term, at) => tool.subject.has(term) && /[^su]s$/.test(reading.tokens[at]?.folded ?? ""),
  );
  return tool.slots.some(
    (slot) =>
      slot.kind === "identifier" &&
      slot.required &&
      !slot.list &&
      !values.has(slot) &&
      plurals.some((term) => slot.terms.has(term)),
  );
}

/** "Friday at 9" says more than a tool that takes only a day can use. */
export function leavesTime({ slots }: KnownTool, reading: Reading): boolean {
  const takes = (kind: string): boolean => slots.some((slot) => slot.kind === kind);
  return takes("date") && !takes("time") && !takes("date-time") && reading.dates.some(({ value }) => value.time);
}
