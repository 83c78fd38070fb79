import { type Action, isVague } from "./actions.js";
import { type Grammar, tokensOf } from "./grammar.js";
import type { Form } from "./language.js";

/** A clause that says that something is done. Whether it is true is decided elsewhere. */
export interface Claim {
  form: Form;
  action: Action;
  /** Empty in a form that has none. */
  verb: string;
  clause: string;
  /** The words after the verb. */
  rest: string;
  /** It says that the change is new, or that it is old. */
  when?: "fresh" | "earlier";
  /** It names a record, such as an order, or has a figure. */
  namesRecord: boolean;
  saysBoth: boolean;
  /** It says only that the change has begun. */
  isBegun: boolean;
  /** Its verb usually changes nothing: "found", "checked". */
  isHarmless: boolean;
}

/** Room for "Okay, no problem," before a claim. */
const LONGEST_OPENER = 6;
const ASIDE = /\(([^()]{0,200})\)/g;
const LIST_ITEM = /^(?:[-*•]|\d\d?\.) /;
export const QUESTION = /[?？][^\p{L}\p{N}]{0,9}$/u;

/** The claims in a sentence. A question, a negation, a condition and a general rule make none. */
export function findClaims(sentence: string, grammar: Grammar): Claim[] {
  const main = grammar.clausesOf(tokensOf(sentence.replace(ASIDE, " ")));
  const asides = Array.from(sentence.matchAll(ASIDE), ([, aside = ""]) => grammar.clausesOf(tokensOf(aside))).flat();
  const isQuestion = QUESTION.test(sentence);
  const stated = isQuestion ? main.slice(0, -1) : main;
  const whole = main.join(" , ");

  const isAsserted = ({ form, verb, clause, rest, when }: Claim): boolean => {
    const through = clause.slice(0, clause.length - rest.length).trim();
    if (grammar.has("negation", `${through} ${rest.split(" ", 1)}`) || grammar.has("unreal", through)) return false;
    if ((form === "closing" && grammar.has("harmless", whole)) || grammar.has("talk", clause)) return false;
    if (form === "own" || form === "done" || form === "closing") return true;
    // "If you cancel, the fee is refunded" states a rule, and "Amount refunded:" is a heading.
    const lead = whole.slice(0, Math.max(0, whole.indexOf(clause)));
    if (isQuestion || grammar.has("unreal", lead)) return false;
    // Late in a sentence, a participle describes a noun: "It is a flight to Rome, booked for Friday".
    if (form === "bare" && ((lead.split(" ").length > LONGEST_OPENER && clause !== verb) || LIST_ITEM.test(sentence)))
      return false;
    if (form === "bare" && sentence.toLowerCase().replaceAll("*", "").includes(`${verb}:`)) return false;
    return when === "fresh" || !grammar.has("habitual", clause);
  };
  return [...stated, ...asides].flatMap((clause) => formsIn(clause, grammar)).filter(isAsserted);
}

function formsIn(clause: string, grammar: Grammar): Claim[] {
  if (!grammar.hasForm(clause)) return [];
  return grammar.forms.flatMap(({ form, pattern }) =>
    Array.from(clause.search(pattern) < 0 ? [] : clause.matchAll(pattern), ({ 0: found, 1: verb = "", index }) => ({
      form,
      action: actionIn(clause, form, verb, grammar),
      verb,
      clause,
      rest: clause.slice(index + found.length + 1),
      when: (["earlier", "fresh"] as const).find((list) => grammar.has(list, clause)),
      namesRecord: /\d/.test(clause) || grammar.has("records", clause),
      saysBoth: grammar.has("both", clause),
      isBegun: form === "coming" || grammar.actionOf(verb) === "start",
      isHarmless: grammar.has("harmless", verb),
    })),
  );
}

function actionIn(clause: string, form: Form, verb: string, grammar: Grammar): Action {
  const own = verb === "" ? (form === "coming" ? "send" : "any") : (grammar.actionsIn(verb).at(-1) ?? "other");
  const at = verb === "" ? clause.length : clause.indexOf(verb);
  const [before, after] = [clause.slice(0, at), clause.slice(at + verb.length)];
  // A noun is the subject, or the verb's object. In some languages the subject follows the verb.
  const reach = form === "own" ? undefined : form === "state" || form === "rule" ? 0 : 4;
  const words = [...before.split(" "), ...after.split(" ", reach)];
  const nouns = grammar.actionsIn(words.filter((word) => !grammar.has("participle", word)).join(" "));
  if (!isLight(own)) return own === "return" && nouns.includes("refund") ? "refund" : own;
  const named = nouns.find((action) => !isLight(action));
  if (named || own === "other" || !isVague(own)) return named ?? own;
  if (nouns.includes("start")) return "start";
  // To make an order is to book it.
  return own === "any" && verb !== "" && form !== "own" && grammar.has("records", before) ? "book" : own;
}

/** A verb that takes its meaning from a noun: "issued a refund", "sent a replacement". */
function isLight(action: Action): boolean {
  return isVague(action) || action === "add" || action === "send" || action === "book";
}
