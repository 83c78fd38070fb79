import { stem } from "../../search/terms.js";
import { hasTerm, type KnownTool } from "./known-tool.js";
import type { Reading, Token } from "./reading.js";
import { courtesyIn } from "./small-talk.js";
import {
  ACTIONS,
  type Action,
  BEFORE_A_VERB,
  BROWSING,
  COMPLAINT,
  ENGLISH_NOUNS_TOO,
  ENQUIRY,
  GENERAL_QUESTION,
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
  /** It thanks or says goodbye. */
  closes: boolean;
}

const ACTION_OF = new Map(
  Object.entries(ACTIONS).flatMap(([action, verbs]) => [...verbs].map((verb) => [verb, action as Action])),
);

function standsAsVerb({ tokens }: Reading, at: number): boolean {
  const previous = tokens[at - 1];
  return previous?.clause !== tokens[at]?.clause || BEFORE_A_VERB.has(previous?.folded ?? "");
}

export function requestOf(reading: Reading): Request {
  const { tokens, plain, text } = reading;
  const verbs = tokens.flatMap((token, at): Request["verbs"] => {
    const action = ACTION_OF.get(token.folded);
    if (!action || token.coded || token.folded === "get") return [];
    const next = tokens[at + 1];
    // "Order 123 is late" orders nothing, "send me" asks to be shown, and "check in" is no look-up.
    if (
      ENGLISH_NOUNS_TOO.has(token.folded) &&
      (!standsAsVerb(reading, at) || (token.folded === "order" && next?.coded))
    )
      return [];
    if (token.folded === "check" && (next?.folded === "in" || next?.folded === "out")) return [];
    return [{ token, action: (action === "send" || action === "change") && next?.folded === "me" ? "look" : action }];
  });
  const enquires = ENQUIRY.test(plain);
  const courtesy = courtesyIn(plain);
  return {
    reading,
    verbs,
    enquires,
    general: GENERAL_QUESTION.test(plain),
    browses: BROWSING.test(plain),
    wants: enquires || /[?¿]/.test(text) || WISH.test(plain) || verbs.some(({ token }) => !token.negated),
    complains: tokens.some((token) => token.negated || COMPLAINT.has(token.folded)),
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

  if (!tool.acts) {
    if (looks) return "asked for";
    const shopping =
      tool.slots.some(({ kind }) => kind === "query") && foreign.every(({ action }) => action === "book");
    if (foreign.length > 0 && !shopping && !request.enquires) return "ruled out";
    // "Please don't cancel it" asks for no look-up either.
    const onlyRefuses =
      verbs.some(({ action }) => action !== "look") &&
      wanted.length === 0 &&
      reading.tokens.every((token) => token.negated || token.minor || token.coded);
    return onlyRefuses ? "ruled out" : "open";
  }

  const own = reading.tokens.filter((token, at) => !token.coded && tool.verbs.has(said[at] ?? ""));
  const alike = verbs.filter(({ action }) => tool.actions.has(action)).map(({ token }) => token);
  const mentions = [...own, ...alike];
  const isPast = ({ folded }: Token): boolean => reading.language === "en" && folded.endsWith("ed");
  if (request.general || (tool.writes && reading.cut) || mentions.some(({ negated }) => negated)) return "ruled out";
  if (foreign.some(({ action }) => action === "end")) return "ruled out";
  const ordered =
    alike.length > 0 || own.some((token) => !isPast(token) && standsAsVerb(reading, reading.tokens.indexOf(token)));
  if (ordered)
    return request.enquires && tool.writes && mentions.every(({ clause }) => clause === 0) ? "ruled out" : "asked for";
  if (looks || request.enquires || (own.length > 0 && own.every(isPast) && !request.wants)) return "ruled out";
  if (foreign.length > 0 && own.length === 0) return "ruled out";
  return own.length > 0 && request.wants ? "asked for" : "open";
}
