import { stem } from "../search/terms.js";
import { hasTerm, type KnownTool } from "./known-tool.js";
import type { Reading, Token } from "./reading.js";
import { courtesyIn } from "./small-talk.js";
import {
  ACTION_OF,
  type Action,
  BEFORE_A_VERB,
  BEFORE_AN_ORDER,
  BROWSING,
  COMPLAINT,
  ENGLISH_NOUNS_TOO,
  ENQUIRY,
  GENERAL_QUESTION,
  GRATEFUL,
  OWN,
  PRAISE,
  REFUSING,
  STATEMENT,
  UNDECIDED,
  WISH,
} from "./vocabulary.js";

/** What a message wants, whichever tools there are. */
export interface Request {
  reading: Reading;
  /** The action words that are used as verbs. */
  verbs: { token: Token; action: Action }[];
  enquires: boolean;
  general: boolean;
  browses: boolean;
  /** It asks or wishes for something. A mere statement does not. */
  wants: boolean;
  complains: boolean;
  /** It only reports something. */
  states: boolean;
  /** It names none of the visitor's own affairs, by a word such as "my" or by a code. */
  impersonal: boolean;
  /** Words in the place of a requested verb, whether or not they are known as one. */
  orders: Token[];
  /** It thanks or says goodbye. */
  closes: boolean;
}

function standsAsVerb({ tokens }: Reading, at: number): boolean {
  const previous = tokens[at - 1];
  if (/^(?:is|was|has|number|address|status)$/.test(tokens[at + 1]?.folded ?? "")) return false;
  return previous?.clause !== tokens[at]?.clause || BEFORE_A_VERB.has(previous?.folded ?? "");
}

export function requestOf(reading: Reading): Request {
  const { tokens, plain, text } = reading;
  const verbs = tokens.flatMap((token, at): Request["verbs"] => {
    const turnsOff =
      /^(?:turn|switch)$/.test(token.folded) && tokens.slice(at, at + 4).some(({ folded }) => folded === "off");
    const action = turnsOff ? "end" : ACTION_OF.get(token.folded);
    if (!action || token.coded || token.folded === "get") return [];
    const next = tokens[at + 1];
    // "Order 123 is late" orders nothing, "send me" asks to be shown, and "check in" and "see you" are no look-ups.
    if (
      ENGLISH_NOUNS_TOO.has(token.folded) &&
      (!standsAsVerb(reading, at) || (token.folded === "order" && next?.coded))
    )
      return [];
    if (token.folded === "see" && /^(?:you|an?)$/.test(next?.folded ?? "")) return [];
    if (token.folded === "check" && (next?.folded === "in" || next?.folded === "out")) return [];
    return [{ token, action: /^(?:send|email|update)$/.test(token.folded) && next?.folded === "me" ? "look" : action }];
  });
  const enquires = ENQUIRY.test(plain);
  const courtesy = courtesyIn(plain);
  const wants = enquires || /[?¿]/.test(text) || WISH.test(plain) || verbs.some(({ token }) => !token.negated);
  const complains = tokens.some((token) => token.negated || COMPLAINT.has(token.folded));
  const isOrder = (token: Token, at: number): boolean =>
    !token.minor &&
    !token.coded &&
    BEFORE_AN_ORDER.test(`${tokens[at - 2]?.folded ?? ""} ${tokens[at - 1]?.folded ?? ""}`);
  return {
    reading,
    verbs,
    enquires,
    general: GENERAL_QUESTION.test(plain),
    browses: BROWSING.test(plain),
    wants,
    complains,
    states: !wants && !complains && STATEMENT.test(plain),
    impersonal: reading.codes.length === 0 && !OWN.test(plain),
    orders: tokens.filter(isOrder),
    closes: courtesy === "thanks" || courtesy === "goodbye",
  };
}

/** How a message's verbs stand to what a tool does. */
export type Stance = "asked for" | "open" | "ruled out";

export function stanceOf(request: Request, tool: KnownTool): Stance {
  const { reading, verbs } = request;
  const wanted = verbs.filter(({ token }) => !token.negated);
  const looks = wanted.some(({ action }) => action === "look");
  const isToolWord = ({ folded }: Token): boolean => hasTerm(tool.terms, stem(folded, tool.language));
  const foreign = wanted.filter(
    ({ token, action }) => action !== "look" && !tool.actions.has(action) && !isToolWord(token),
  );
  const said = reading.terms(tool.language);
  // "Unfreeze" and "deactivate" want the opposite of the tool's own word.
  if (
    said.some(
      (term) =>
        /^(?:un|de|dis)/.test(term) && !tool.terms.has(term) && tool.verbs.has(term.replace(/^(?:un|de|dis)/, "")),
    )
  )
    return "ruled out";

  const leaves = GRATEFUL.test(reading.plain) || courtesyIn(reading.plain) === "goodbye";
  if (leaves && !request.wants && !request.complains) return "ruled out";

  if (!tool.acts) {
    if (request.general && request.impersonal && !looks && !tool.searches) return "ruled out";
    if (looks) return "asked for";
    const shopping = tool.searches && foreign.every(({ action }) => action === "book");
    if (foreign.length > 0 && !shopping && !request.enquires) return "ruled out";
    // "Please don't cancel it" and "it arrived, thank you" ask for no look-up either.
    const refuses =
      wanted.length === 0 && (REFUSING.test(reading.plain) || verbs.some(({ action }) => action !== "look"));
    const content = request.states && (request.closes || reading.tokens.some(({ folded }) => PRAISE.has(folded)));
    return (refuses && !request.enquires) || content ? "ruled out" : "open";
  }

  const own = reading.tokens.filter((token, at) => !token.coded && tool.verbs.has(said[at] ?? ""));
  const alike = verbs.filter(({ action }) => tool.actions.has(action)).map(({ token }) => token);
  const mentions = [...own, ...alike];
  const isPast = ({ folded }: Token): boolean => reading.language === "en" && folded.endsWith("ed");
  const doubtful = tool.writes && (reading.cut || UNDECIDED.test(reading.plain));
  if (request.general || doubtful || mentions.some(({ negated }) => negated)) return "ruled out";
  const switches = tool.slots.some(({ kind, required }) => kind === "boolean" && required);
  if (
    wanted.some(
      ({ action, token }) =>
        action === "end" && !tool.actions.has(action) && !switches && (token.folded === "switch" || !isToolWord(token)),
    )
  )
    return "ruled out";
  // "Lock" is not "unlock".
  const undoes = (token: Token): boolean => tool.verbs.has(stem(`un${token.folded}`, tool.language)) && !isPast(token);
  if (own.length === 0 && reading.tokens.some(undoes)) return "ruled out";
  const ordered =
    alike.length > 0 || own.some((token) => !isPast(token) && standsAsVerb(reading, reading.tokens.indexOf(token)));
  if (ordered)
    return request.enquires && tool.writes && mentions.every(({ clause }) => clause === 0) ? "ruled out" : "asked for";
  if (looks || request.enquires || (own.length > 0 && own.every(isPast) && !request.wants)) return "ruled out";
  // Booking and adding are near enough: "sign me up for the class".
  const makes = (action: Action): boolean => action === "book" || action === "add";
  const other = foreign.some(
    ({ action }) => !(makes(action) && [...tool.actions].some(makes)) && !(switches && action === "end"),
  );
  // Nothing is cancelled or deleted on a hint.
  if (own.length === 0 && (other || tool.actions.has("end"))) return "ruled out";
  // With no verb of the tool's to go by, any doubt is enough: a wrong action is worse than none.
  if (request.states || (tool.writes && reading.tokens.some(({ negated }) => negated))) return "ruled out";

  return own.length > 0 && request.wants ? "asked for" : "open";
}
