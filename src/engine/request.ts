import { stem } from "../search/terms.js";
import { actionOfTerm, hasTerm, type KnownTool } from "./known-tool.js";
import type { Reading, Token } from "./reading.js";
import {
  ACTION_OF,
  type Action,
  BEFORE_A_VERB,
  BEFORE_AN_ORDER,
  ENGLISH_NOUNS_TOO,
  ENQUIRY,
  UNDECIDED,
  WISH,
} from "./vocabulary.js";

/** What a message wants, whichever tools there are. */
export interface Request {
  reading: Reading;
  /** The action words that are used as verbs. */
  verbs: { token: Token; action: Action }[];
  enquires: boolean;
  /** It asks or wishes for something. A mere statement does not. */
  wants: boolean;
  /** Words in the place of a requested verb, whether or not they are known as one. */
  orders: Token[];
}

function standsAsVerb({ tokens }: Reading, at: number): boolean {
  const previous = tokens[at - 1];
  if (/^(?:is|was|has|number|address|status)$/.test(tokens[at + 1]?.folded ?? "")) return false;
  return previous?.clause !== tokens[at]?.clause || BEFORE_A_VERB.has(previous?.folded ?? "");
}

/** Outside English, a verb has too many forms to list. */
function inflected({ folded, minor }: Token, { language }: Reading): Action | undefined {
  if (language === "en" || minor || folded.length < 6) return undefined;
  const action = actionOfTerm(stem(folded, language).replace(/(?<=ier)t$/, ""), language);
  // A booking and an order are mostly nouns.
  return action === "book" ? undefined : action;
}

export function requestOf(reading: Reading): Request {
  const { tokens, plain, text } = reading;
  const verbs = tokens.flatMap((token, at): Request["verbs"] => {
    const turnsOff =
      /^(?:turn|switch|call)$/.test(token.folded) && tokens.slice(at, at + 4).some(({ folded }) => folded === "off");
    const action = turnsOff ? "end" : (ACTION_OF.get(token.folded) ?? inflected(token, reading));
    if (!action || token.coded || token.folded === "get") return [];
    const next = tokens[at + 1];
    // "Order 123 is late" orders nothing, and "send me" asks to be shown.
    const isNoun = !standsAsVerb(reading, at) || (token.folded === "order" && next?.coded);
    if (ENGLISH_NOUNS_TOO.has(token.folded) && isNoun) return [];
    return [{ token, action: /^(?:send|email|update)$/.test(token.folded) && next?.folded === "me" ? "look" : action }];
  });
  const enquires = ENQUIRY.test(plain);
  const wants = enquires || /[?¿]/.test(text) || WISH.test(plain) || verbs.some(({ token }) => !token.negated);
  const isOrder = (token: Token, at: number): boolean =>
    !token.minor &&
    !token.coded &&
    BEFORE_AN_ORDER.test(`${tokens[at - 2]?.folded ?? ""} ${tokens[at - 1]?.folded ?? ""}`);
  return { reading, verbs, enquires, wants, orders: tokens.filter(isOrder) };
}

/** How a message's verbs stand to a tool: its very verb, one that means the same, another one, or a denied one. */
export function verbsFor(
  { reading, verbs }: Request,
  tool: KnownTool,
): Record<"own" | "alike" | "foreign" | "denied", boolean> {
  const said = reading.terms(tool.language);
  const wanted = verbs.filter(({ token }) => !token.negated);
  const isToolWord = ({ folded }: Token): boolean => hasTerm(tool.terms, stem(folded, tool.language));
  return {
    own: reading.tokens.some(
      (token, at) =>
        !token.coded &&
        (tool.verbs.has(said[at] ?? "") ||
          (tool.acts && at === 0 && tool.subject.has(said[0] ?? "") && !ACTION_OF.has(token.folded))) &&
        standsAsVerb(reading, at),
    ),
    alike: wanted.some(({ action }) => tool.actions.has(action)),
    foreign: wanted.some(({ token, action }) => !tool.actions.has(action) && !isToolWord(token)),
    denied: wanted.length === 0 && verbs.length > 0,
  };
}

/** Whether a message refuses what a tool does, or asks for its opposite. No weight can make up for that. */
export function isRuledOut({ reading, verbs }: Request, tool: KnownTool): boolean {
  if (!tool.acts) return false;
  const said = reading.terms(tool.language);
  const own = reading.tokens.filter((token, at) => !token.coded && tool.verbs.has(said[at] ?? ""));
  const alike = verbs.filter(({ action }) => tool.actions.has(action)).map(({ token }) => token);
  if (
    (tool.writes && (reading.cut || UNDECIDED.test(reading.plain))) ||
    [...own, ...alike].some(({ negated }) => negated)
  )
    return true;
  // "Unfreeze" is not "freeze", and "lock" is not "unlock".
  const undoes = (term: string): boolean => !tool.terms.has(term) && tool.verbs.has(term.replace(/^(?:un|de|dis)/, ""));
  const isUndone = ({ folded }: Token): boolean =>
    tool.verbs.has(stem(`un${folded}`, tool.language)) && !folded.endsWith("ed");
  if (said.some(undoes) || (own.length === 0 && reading.tokens.some(isUndone))) return true;
  // "Stop the newsletter" subscribes nobody, unless the tool is a switch or takes any request.
  if (tool.kind === "ticket" || tool.slots.some(({ kind, required }) => kind === "boolean" && required)) return false;
  return verbs.some(
    ({ action, token }) =>
      action === "end" &&
      !token.negated &&
      !tool.actions.has(action) &&
      (token.folded === "switch" || !hasTerm(tool.terms, stem(token.folded, tool.language))),
  );
}
