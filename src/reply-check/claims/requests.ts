import type { UserEntry } from "../../protocol/history.js";
import { type Action, isVague } from "./actions.js";
import { type Grammar, grammarOf, type ListName, languageIn, tokensOf } from "./grammar.js";

/** What one message of the visitor's asks to have done. */
export interface Request {
  actions: Action[];
  /** The new values that it asks for: "Friday" in "move it to Friday". */
  goals: string[];
  message: string;
  /** The message, with the offer that it accepts. */
  text: string;
  language: string;
  /** It asks for information or for leave, and orders nothing: "I need the return address", "Can I pay by card?" */
  inquires?: boolean;
  /** What it does with the assistant's last message. */
  stance?: "approves" | "answers" | "declines";
}

/** The assistant's message that the visitor answers. */
export interface Offer {
  text: string;
  /** It followed a write, so most of it is about that write. */
  isReport: boolean;
}

const LONGEST_MESSAGE = 2000;
/** A shorter message keeps the language of the one before it: "Ja" is also a word of Portuguese. */
const FEWEST_WORDS = 3;
const SHORT_QUESTION = 4;
const SENTENCES = /(?<=[.!?।])\s|\n/;

const requests = new WeakMap<UserEntry, Request>();

export function requestIn(entry: UserEntry, offer: Offer | undefined, likely: string): Request {
  const request = requests.get(entry) ?? read(entry.content.slice(0, LONGEST_MESSAGE), offer, entry.language ?? likely);
  requests.set(entry, request);
  return request;
}

/** Whether a message has words that take something back: "never mind", "I'd rather keep it". */
export function takesBack(message: string, likely: string): boolean {
  const tokens = tokensOf(message.slice(0, LONGEST_MESSAGE));
  return grammarOf(languageIn(tokens, likely, FEWEST_WORDS)).has("declines", tokens.join(" "));
}

function read(message: string, offer: Offer | undefined, likely: string): Request {
  const tokens = tokensOf(message);
  const language = languageIn(tokens, likely, FEWEST_WORDS);
  const grammar = grammarOf(language);
  const [whole, start] = [tokens.join(" "), tokens.slice(0, 6).join(" ")];
  const says = (list: ListName): boolean => grammar.has(list, whole);
  const own = message.split(SENTENCES).flatMap((sentence) => askedIn(sentence, grammar, offer?.isReport === true));
  const agrees = grammar.has("yes", start) && !grammar.has("inquiry", start);
  const answers = !message.includes("?") && !says("inquiry") && (!says("thanks") || own.length > 0);
  const offered = offer && (agrees || answers) ? offeredIn(offer, agrees, grammar) : [];
  const isGoodbye = says("thanks") && own.length === 0 && offered.length === 0 && !message.includes("?");
  if (isGoodbye || (says("declines") && own.every((action) => action === "other")))
    return { actions: [], goals: [], message, text: message, language, stance: "declines" };

  const put = tokensOf(offered.join("\n")).join(" ");
  const accepted = grammar.actionsIn(put);
  const named = accepted.filter((action) => !isVague(action));
  const actions = [...own, ...named];
  // The offer that a yes accepts may be worded in any way.
  if (agrees && (accepted.length > 0 || (offer?.isReport && offered.join("").includes("?")))) actions.push("any");
  const namesChange = own.some((action) => action !== "other");
  const goesAhead = says("yes") || namesChange;
  const asksForYes = grammar.has("yes", put) || (agrees && accepted.includes("confirm"));
  const approves = goesAhead && !says("declines") && (asksForYes || (says("yes") && named.length > 0));
  const stance = approves ? "approves" : offered.length > 0 && !namesChange ? "answers" : undefined;
  const verbs = tokens.filter(
    (token, at) => grammar.actionOf(token) && !grammar.has("determiners", tokens[at - 1] ?? ""),
  );
  const inquires =
    (namesChange && verbs.length === 0) || says("inquiry") || says("mayI") || (message.includes("?") && !says("wish"));
  // A new booking has no old value to tell from the new one.
  const isNew = actions.includes("book") && !actions.includes("change");
  const goals = [...grammar.goalsIn(`${whole} , ${put}`), ...(isNew ? tokens : [])];
  return {
    actions: [...new Set(actions)],
    goals,
    message,
    text: [message, ...offered].join("\n"),
    language,
    stance,
    inquires,
  };
}

/** What an answer takes up: the offer's questions, or with a yes all of it. "Shall I check?" offers no change. */
function offeredIn({ text, isReport }: Offer, agrees: boolean, grammar: Grammar): string[] {
  const wordsIn = (sentence: string): string => tokensOf(sentence).join(" ");
  const sentences = text
    .slice(-LONGEST_MESSAGE)
    .split(SENTENCES)
    .filter((one) => !grammar.offersOnlyHelp(wordsIn(one)));
  const questions = sentences.filter((one) => one.includes("?") || grammar.has("wish", wordsIn(one)));
  const last = wordsIn(questions.at(-1) ?? "");
  if (questions.at(-1)?.includes("?") && grammar.has("looking", last) && !grammar.has("yes", last)) return [];
  // "Shall I?" and "Do you confirm?" point back. "Would you like our opening hours?" does not.
  const pointsBack =
    last.split(" ").length <= SHORT_QUESTION || grammar.has("yes", last) || grammar.actionsIn(last).length > 0;
  return agrees && !isReport && pointsBack ? sentences : questions;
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
    const isWanted = (word: string, at: number): boolean =>
      (wishes || isOrder(word, at)) && !grammar.has("negation", words.slice(Math.max(0, at - 3), at).join(" "));
    const actions = grammar.actionsIn(words.filter(isWanted).join(" "));
    const named = actions.filter((action) => !isVague(action));
    if (named.length > 0) return named;
    if (wishes && grammar.has("another", clause) && grammar.has("records", clause)) return ["book"];
    if (actions.some((action) => action !== "confirm") && (wishes || !sentence.includes("?"))) return ["any"];
    return isIdle || (followsWrite && !wishes) ? [] : ["other"];
  });
}
