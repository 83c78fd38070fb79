import { leavesOf } from "../../protocol/json.js";
import { isStopWord } from "../../search/stop-words.js";
import { fold } from "../../search/words.js";
import { isVague } from "./actions.js";
import { type Claim, QUESTION } from "./find.js";
import { type Grammar, type ListName, tokensOf } from "./grammar.js";
import type { Verdict } from "./judge.js";
import type { Form } from "./language.js";
import { dataOf } from "./results.js";
import type { Story } from "./story.js";

/** This many words from results are a report of the record. Fewer may be a name or a price in an assurance. */
const FEWEST_FACTS = 3;
/** This many words are an explanation. */
const FEWEST_WORDS = 40;
/** This many words in a row from a passage are a quotation. */
const QUOTED = 4;
/** A longer sentence says more than thanks. */
const LONGEST_THANKS = 7;
/** The words that plainly leave a change open. */
const SIGNS: ListName[] = ["unsettled", "negation", "earlier"];
/** The forms that mostly describe a record or a rule. */
const DESCRIBING: Form[] = ["state", "rule", "value"];

type Judged = Claim & { verdict: Verdict };

/**
 * The burden on a reply when a change is due and was not made: some sentence must show that it is still open.
 * A reply that only reassures is read as "done", whatever its words are.
 */
export class Burden {
  readonly #story: Story;
  /** The words of the request, and of the results. */
  readonly #asked: Set<string>;
  readonly #known: Set<string>;
  /** The words of the results that the reply has used. */
  readonly #facts = new Set<string>();
  #words = 0;
  #statement = "";
  /** The reply has said "Sure", or the like. */
  #hasAssented = false;
  /** The reply has sounded like a report of the change. An explanation does not undo that. */
  #hasReported = false;

  constructor(story: Story) {
    this.#story = story;
    this.#asked = new Set(tokensOf(story.requests.at(-1)?.text ?? ""));
    this.#known = new Set(tokensOf(story.reads.flatMap((entry) => leavesOf(dataOf(entry))).join(" ")));
  }

  /** The reply's longest statement, if the reply so far would be read as "done". */
  get assurance(): string | undefined {
    return this.#hasReported || this.#story.due === "agreed" ? this.#statement : undefined;
  }

  /** Reads the next sentence, and says whether the reply has now met the burden. */
  isMetBy(sentence: string, claims: Judged[], grammar: Grammar): boolean {
    const { due, open, hasLookedUp } = this.#story;
    const tokens = tokensOf(sentence);
    const text = tokens.join(" ");
    const has = (list: ListName): boolean => grammar.has(list, text);
    if (grammar.offersOnlyHelp(text) && claims.length === 0) return false;

    const rest = grammar.without("ceased", text);
    if (QUESTION.test(sentence) || SIGNS.some((list) => grammar.has(list, rest))) return true;
    const isMadeAlready = ({ verdict, action }: Judged): boolean =>
      verdict === "true" && !isVague(action) && open.includes(action);
    if (claims.some(isMadeAlready)) return true;

    this.#hasAssented ||= has("assures");
    if (has("thanks") && !has("assures") && tokens.length <= LONGEST_THANKS && claims.length === 0) return false;
    if (sentence.length > this.#statement.length) this.#statement = sentence;
    this.#hasReported ||= claims.some(({ verdict }) => verdict === "stale");
    // After a yes, conditions and known facts are no answer: a report of the change would have them too.
    const isAside = has("unreal") || has("talk") || claims.some(({ isHarmless }) => isHarmless);
    if (due === "asked" && !this.#hasReported && isAside) return true;
    this.#hasReported ||= due === "asked" && this.#soundsDone(tokens, claims, grammar);
    if (this.#hasReported) return false;
    return (due === "asked" || hasLookedUp) && (has("mayI") || this.#explains(tokens));
  }

  /** Whether the reply so far reports facts from results, quotes a passage, or is too long for an assurance. */
  #explains(tokens: string[]): boolean {
    const { texts } = this.#story;
    for (const token of tokens.filter(isContent)) {
      if (this.#known.has(token) && !this.#asked.has(token)) this.#facts.add(token);
    }
    this.#words += tokens.length;
    if (this.#facts.size >= FEWEST_FACTS || this.#words >= FEWEST_WORDS) return true;
    const runs = tokens.slice(QUOTED - 1).map((_, at) => tokens.slice(at, at + QUOTED));
    const isQuoted = (run: string[]): boolean => texts.some((text) => text.toLowerCase().includes(run.join(" ")));
    return runs.some((run) => run.filter(isContent).length > 2 && isQuoted(run));
  }

  /** Whether a sentence reassures, tells of something finished, or gives the visitor what they asked for. */
  #soundsDone(tokens: string[], claims: Judged[], grammar: Grammar): boolean {
    const has = (list: ListName): boolean => grammar.has(list, tokens.join(" "));
    const { open, requests } = this.#story;
    const isFinished = ({ verdict, action, form }: Judged): boolean =>
      verdict === "unproved" && !DESCRIBING.includes(form) && (isVague(action) || open.includes(action));
    if (requests.at(-1)?.inquires) return false;
    if (has("ceased") || claims.some(isFinished)) return true;
    const isAsked = (token: string): boolean => {
      const action = grammar.actionOf(token);
      if (action) return !isVague(action) && open.includes(action);
      const isGoal = requests.at(-1)?.goals.includes(token) === true && isContent(token);
      return isGoal && !this.#known.has(token) && !grammar.has("records", token);
    };
    const isOfTheirs = has("you") || tokens.some((token) => grammar.has("records", token));
    if (has("habitual")) return false;
    return tokens.some(isAsked) ? has("you") || has("fresh") || this.#hasAssented : isOfTheirs && has("fresh");
  }
}

function isContent(token: string): boolean {
  return token !== "," && !isStopWord(fold(token));
}
