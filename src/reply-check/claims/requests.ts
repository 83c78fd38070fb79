import type { UserEntry } from "../../protocol/history.js";
import { type Grammar, grammarOf, languageIn, tokensOf } from "./grammar.js";
import type { Action } from "./language.js";

/** What one message of the visitor's asks to have done. */
export interface Request {
  actions: Action[];
  /** The message, with the offer that it accepts. */
  text: string;
  language: string;
}

/** The assistant's message that the visitor answers. */
export interface Offer {
  text: string;
  /** It followed a write, so most of it is about that write. */
  isReport: boolean;
}

const LONGEST_MESSAGE = 2000;
const SENTENCES = /(?<=[.!?।])\s+|\n+/;

const requests = new WeakMap<UserEntry, Request>();

export function requestIn(entry: UserEntry, offer: Offer | undefined, likely: string): Request {
  const request = requests.get(entry) ?? read(entry.content.slice(0, LONGEST_MESSAGE), offer, entry.language ?? likely);
  requests.set(entry, request);
  return request;
}

function read(text: string, offer: Offer | undefined, likely: string): Request {
  const tokens = tokensOf(text);
  const language = languageIn(tokens, likely);
  const grammar = grammarOf(language);
  const actions = text.split(SENTENCES).flatMap((sentence) => askedIn(sentence, grammar));
  const whole = tokens.join(" ");
  const agrees = grammar.has("yes", tokens.slice(0, 6).join(" "));
  const answers = !text.includes("?") && !grammar.has("thanks", whole) && !grammar.has("inquiry", whole);
  if (!offer || !(agrees || answers)) return { actions, text, language };

  const offered = offer.text
    .slice(-LONGEST_MESSAGE)
    .split(SENTENCES)
    .filter((one) => (agrees && !offer.isReport) || one.includes("?") || grammar.has("wish", tokensOf(one).join(" ")))
    .join("\n");
  const accepted = grammar.actionsIn(tokensOf(offered).join(" "));
  const own = actions.filter((action) => action !== "any" && action !== "other");
  return { actions: accepted.length > 0 ? [...own, ...accepted] : actions, text: `${text}\n${offered}`, language };
}

function askedIn(sentence: string, grammar: Grammar): Action[] {
  return grammar.clausesOf(tokensOf(sentence)).flatMap((clause): Action[] => {
    if (grammar.has("inquiry", clause)) return [];
    const wishes = grammar.has("wish", clause);
    if (!wishes && (sentence.includes("?") || grammar.has("thanks", clause))) return [];
    // "It was cancelled" tells of a change, and "I want it cancelled" asks for one.
    const words = clause.split(" ").filter((word) => wishes || !grammar.has("participle", word));
    const actions = grammar.actionsIn(words.join(" "));
    const named = actions.filter((action) => action !== "any");
    if (named.length > 0) return named;
    return actions.length > 0 ? ["any"] : wishes && words.length > 1 ? ["other"] : [];
  });
}
