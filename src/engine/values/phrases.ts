import { STOP_WORDS } from "../../search/stop-words.js";
import { stem } from "../../search/terms.js";
import { hasTerm } from "../known-tool.js";
import { overlaps, type Reading, type Stretch, type Token } from "../reading.js";
import { ACTIONS, ASKING_FOR, BROWSING } from "../vocabulary.js";
import { quotesIn, stretchOf } from "./names.js";
import { CUED, cueBefore, introducesValue, type Offer, POSSIBLE, type Search } from "./offer.js";

/** A summary needs more than the request to file one. */
const FEWEST_WORDS_OF_SUBSTANCE = 3;

/** What a search is for: the message without the words that ask, and without the tool's other arguments. */
export function queryOffers({ slot, tool, reading, asked }: Search, taken: Stretch[]): Offer[] {
  const quotes = quotesIn(reading).filter((quote) => !taken.some((other) => overlaps(other, quote)));
  if (quotes.length > 0) return quotes.map((quote) => ({ ...quote, score: CUED + 1 }));
  // The word that introduces a value goes with it: "under $30".
  const leads = taken.flatMap((other) => reading.before(other, 1)).filter((token) => introducesValue(tool, token));
  const isTaken = (token: Token): boolean => leads.includes(token) || taken.some((other) => overlaps(other, token));
  const termOf = ({ folded }: Token): string => stem(folded, tool.language);
  const runs: Token[][] = [[]];
  for (const token of reading.tokens) {
    const run = runs.at(-1) ?? [];
    const asks = ASKING_FOR.has(token.folded) || (ACTIONS.look.has(token.folded) && run.length === 0);
    const skipped =
      (token.minor && !token.coded && !describes(reading, token)) || asks || token.negated || isTaken(token);
    if (run.length > 0 && (skipped || run[0]?.clause !== token.clause)) runs.push([]);
    if (!skipped) runs.at(-1)?.push(token);
  }
  const browsing = BROWSING.test(reading.plain);
  const all = runs.filter((run) => run.length > 0);
  const own = all.filter(
    (run) => !run.every((token) => hasTerm(tool.terms, termOf(token)) || slot.terms.has(termOf(token))),
  );
  // "Do you sell pots?" searches for pots though the description names them. "Search the catalogue" searches for nothing.
  const [first, ...rest] = own.length > 0 ? own : browsing || asked ? all.slice(0, 1) : all.slice(1, 2);
  if (!first) return [];
  const { start } = stretchOf(first);
  // "A shop in Leeds" asks where, not for something called Leeds.
  if (first !== all[0] && /^(?:in|near|at|to)$/.test(reading.before(stretchOf(first), 1)[0]?.folded ?? "")) return [];
  const joined = rest.filter(
    (run) =>
      run[0]?.clause === first[0]?.clause &&
      !taken.some((other) => overlaps(other, { start, end: stretchOf(run).end })),
  );
  const { end } = stretchOf(joined.at(-1) ?? first);
  const score = slot.required || browsing || tool.slots.length === 1 ? CUED : POSSIBLE;
  return [
    {
      value: reading.text.slice(start, end),
      start,
      end,
      score,
      guessed: rest.length > 0 || first.length > 3 || first.some((token) => token.coded),
    },
  ];
}

/** Between the words that ask and the thing asked for, a filler is a part of the thing: "sell long sleeve shirts". */
function describes(reading: Reading, token: Token): boolean {
  const [next] = reading.after(token, 1);
  if (!next || next.minor || STOP_WORDS[reading.language].has(token.folded)) return false;
  const before = reading.before(token, 8).filter(({ clause }) => clause === token.clause);
  const words = before.map(({ folded }) => folded).reverse();
  return BROWSING.test(words.join(" ")) || words.some((word) => ASKING_FOR.has(word) || ACTIONS.look.has(word));
}

/** A message, a summary, a reason: a quotation, the answer to a question, or else all that the visitor wrote. */
export function freeTextOffers(search: Search, taken: Stretch[]): Offer[] {
  const { tool, reading, asked } = search;
  const quotes = quotesIn(reading).filter((quote) => !taken.some((other) => overlaps(other, quote)));
  if (quotes.length > 0 && !asked)
    return quotes.map((quote) => ({ ...quote, score: 1.5 + cueBefore(search, quote), guessed: true }));
  const substance = reading.tokens.filter(
    (token) =>
      !token.minor &&
      !hasTerm(tool.terms, stem(token.folded, tool.language)) &&
      !taken.some((other) => overlaps(other, token)),
  );
  if (substance.length < (asked ? 1 : FEWEST_WORDS_OF_SUBSTANCE)) return [];
  // It takes no words away from other slots, nor does it show that the tool was meant.
  return [{ value: reading.message.trim(), start: 0, end: 0, score: POSSIBLE, guessed: true }];
}
