import type { UserEntry } from "../../protocol/history.js";
import { type Action, isVague } from "./actions.js";
import { type Grammar, grammarOf, languageIn, tokensOf } from "./grammar.js";

/** What one message of the visitor's asks to have done. */
export interface Request {
  actions: Action[];
  /** The new values that it asks for: "Friday" in "move it to Friday". */
  goals: string[];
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
const SENTENCES = /(?<=[.!?।])\s|\n/;

const requests = new WeakMap<UserEntry, Request>();

export function requestIn(entry: UserEntry, offer: Offer | undefined, likely: string): Request {
  const request = requests.get(entry) ?? read(entry.content.slice(0, LONGEST_MESSAGE), offer, entry.language ?? likely);
  requests.set(entry, request);
  return request;
}

function read(message: string, offer: Offer | undefined, likely: string): Request {
  const tokens = tokensOf(message);
  const language = languageIn(tokens, likely);
  const grammar = grammarOf(language);
  const [whole, start] = [tokens.join(" "), tokens.slice(0, 6).join(" ")];
  const agrees = grammar.has("yes", start) && !grammar.has("inquiry", start);
  const answers = !message.includes("?") && !grammar.has("thanks", whole) && !grammar.has("inquiry", whole);
  const offered = offer && (agrees || answers) ? offeredIn(offer, agrees, grammar) : "";
  const accepted = grammar.actionsIn(tokensOf(offered).join(" "));
  const actions = [
    ...message.split(SENTENCES).flatMap((sentence) => askedIn(sentence, grammar, offer?.isReport === true)),
    ...accepted.filter((action) => !isVague(action)),
  ];
  // The offer that a yes accepts may be worded in any way.
  if (agrees && (accepted.length > 0 || (offer?.isReport && offered.includes("?")))) actions.push("any");
  const text = `${message}\n${offered}`;
  // A new booking has no old value to tell from the new one.
  const isNew = actions.includes("book") && !actions.includes("change");
  const goals = [...grammar.goalsIn(tokensOf(text).join(" ")), ...(isNew ? tokens : [])];
  return { actions: [...new Set(actions)], goals, text, language };
}

/** What an answer takes up: the offer's questions, or with a yes all of it. "Anything else?" offers nothing. */
function offeredIn({ text, isReport }: Offer, agrees: boolean, grammar: Grammar): string {
  const isOffered = (sentence: string): boolean => {
    const words = tokensOf(sentence).join(" ");
    return (
      !grammar.has("more", words) && ((agrees && !isReport) || sentence.includes("?") || grammar.has("wish", words))
    );
  };
  return text.slice(-LONGEST_MESSAGE).split(SENTENCES).filter(isOffered).join("\n");
}

/** Any message may ask for something, unless it only asks a question or says thanks. `other` stands for what is not known. */
function askedIn(sentence: string, grammar: Grammar, followsWrite: boolean): Action[] {
  const clauses = grammar.clausesOf(tokensOf(sentence));
  const isIdle = clauses.some((clause) => grammar.has("inquiry", clause) || grammar.has("thanks", clause));
  return clauses.flatMap((clause): Action[] => {
    const wishes = grammar.has("wish", clause);
    if (grammar.has("inquiry", clause) || (!wishes && grammar.has("thanks", clause))) return [];
    // "It was cancelled" asks for nothing. Nor does "I'll wait for the refund", just after a write.
    const words = clause.split(" ");
    const isOrder = (word: string, at: number): boolean =>
      !grammar.has("participle", word) && (!followsWrite || at < 3 || words.length < 5);
    const actions = grammar.actionsIn((wishes ? words : words.filter(isOrder)).join(" "));
    const named = actions.filter((action) => !isVague(action));
    if (named.length > 0) return named;
    if (wishes && grammar.has("another", clause) && grammar.has("records", clause)) return ["book"];
    if (actions.some((action) => action !== "confirm") && (wishes || !sentence.includes("?"))) return ["any"];
    return isIdle || (followsWrite && !wishes) ? [] : ["other"];
  });
}
