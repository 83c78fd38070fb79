import type { Grammar } from "./grammar.js";
import { tokensOf } from "./grammar.js";
import type { Action, Form } from "./language.js";

/** A clause that says that something is done. Whether it is true is decided elsewhere. */
export interface Claim {
  form: Form;
  action: Action;
  verb: string;
  clause: string;
  /** The words after the verb. */
  rest: string;
  /** It says that the change is new, or that it is old. */
  when?: "fresh" | "earlier";
}

/** Verbs that take their meaning from a noun: "issued a refund", "sent a replacement". */
const LIGHT = new Set<Action>(["any", "start", "add", "send", "book", "other"]);
const ASIDE = /\(([^()]{0,200})\)/g;

export function findClaims(sentence: string, grammar: Grammar): Claim[] {
  const main = grammar.clausesOf(tokensOf(sentence.replace(ASIDE, " ")));
  const asides = Array.from(sentence.matchAll(ASIDE), ([, aside = ""]) => grammar.clausesOf(tokensOf(aside))).flat();
  const isQuestion = /[?？][^\p{L}\p{N}]{0,9}$/u.test(sentence);
  const whole = main.join(" , ");
  const claims: Claim[] = [];
  for (const clause of [...(isQuestion ? main.slice(0, -1) : main), ...asides]) {
    for (const { form, pattern } of grammar.forms) {
      for (const { 0: found, 1: verb = "", index } of clause.matchAll(pattern)) {
        const rest = clause.slice(index + found.length + 1);
        const through = clause.slice(0, index + found.length);
        if (grammar.has("negation", `${through} ${rest.split(" ", 1)}`) || grammar.has("unreal", through)) continue;
        if (grammar.has("harmless", verb || (form === "closing" ? whole : clause))) continue;
        if (grammar.has("talk", clause)) continue;
        const when = grammar.has("earlier", clause) ? "earlier" : grammar.has("fresh", clause) ? "fresh" : undefined;
        const isRule = form === "state" && when !== "fresh" && isGeneral(whole, clause, grammar);
        if (!isRule) claims.push({ form, action: actionIn(clause, verb, grammar), verb, clause, rest, when });
      }
    }
  }
  return claims;
}

/** "If you cancel, the fee is refunded" and "It is usually refunded" state a rule. */
function isGeneral(sentence: string, clause: string, grammar: Grammar): boolean {
  return (
    grammar.has("habitual", clause) ||
    grammar.has("unreal", sentence.slice(0, sentence.indexOf(clause) + clause.length))
  );
}

function actionIn(clause: string, verb: string, grammar: Grammar): Action {
  const own = verb === "" ? "any" : (grammar.actionsIn(verb)[0] ?? "other");
  if (!LIGHT.has(own)) return own;
  const nouns = grammar.actionsIn(clause.replace(verb, ""));
  const named = nouns.find((action) => !LIGHT.has(action));
  return named ?? (own === "any" && nouns.includes("start") ? "start" : own);
}
