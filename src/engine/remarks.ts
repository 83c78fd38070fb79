import { isStopWord } from "../search/stop-words.js";
import { spellOut } from "../search/words.js";
import type { Exchange } from "./conversation.js";
import type { Intent } from "./proposal.js";
import { INTERJECTIONS, PRAISE, phrases } from "./vocabulary.js";

const ACKNOWLEDGEMENT = phrases(`never ?mind | nvm | forget (?:it|that|about it) | no (?:problem|worries|matter) |
  (?:doesnt|does not) matter | ok(?:ay)? | k | al(?:l )?right | fine | got it | i see | understood | noted | makes sense |
  fair enough | ^(?:no|nope|nah)$ | egal | alles klar | verstanden | (?:schon )?gut | vale | entendido | olvídalo | no importa |
  daccord | compris | laissez tomber | entendi | tudo bem | deixa | добре | зрозуміло | неважливо | ठीक है | अच्छा | रहने दो`);

/** "Not ok" is a complaint, and "is it any good" a question. */
const DENIAL = phrases(`not | no | never | isnt | wasnt | dont | nicht | pas | não | не | नहीं |
  ^(?:is|are|was|do|does|can|how|what|which|who|why|when|where)`);

const IT = `(?:it|they|that|es|sie|er|das)`;
const REST = `(?: (?:be|get|going to))?(?: [^ ]+)?(?: (?:here|now|then|an|denn))?$`;

/** A short question about "it", and what a result must have to answer it. */
const QUESTIONS = (
  [
    ["whens?|how (?:long|soon)|wann", /\d{4}-\d\d-\d\d|\b(?:date|eta|deliver\w*|arriv\w*)\b/i],
    ["wheres?|wo", /\b(?:status|location|address|city|tracking)\b/i],
    ["how much|wie ?viel", /\b(?:price|cost|total|amount|balance)\b/i],
  ] as const
).map(([asks, needs]) => ({ asks: phrases(`^(?:(?:and|so|ok|und) )?(?:${asks}) (?:[^ ]+ )?${IT}${REST}`), needs }));

const LONGEST_RESULT = 8000;

/** What a message that wants no tool is, when it only follows on from the last reply. */
export function remarkOf({ request: { reading }, results }: Exchange): Intent | undefined {
  const { plain, text, tokens } = reading;
  const needs = QUESTIONS.find(({ asks }) => asks.test(plain))?.needs;
  if (needs) return needs.test(withKeysSpeltOut(results.at(-1) ?? "")) ? "again" : undefined;
  if (/[?¿]/.test(text) || DENIAL.test(plain.replace(ACKNOWLEDGEMENT, ""))) return undefined;
  const rest = plain.split(ACKNOWLEDGEMENT).join(" ").match(/\S+/g) ?? [];
  const isContent = ACKNOWLEDGEMENT.test(plain) || tokens.some(({ folded }) => PRAISE.has(folded));
  return isContent && rest.every((word) => PRAISE.has(word) || INTERJECTIONS.has(word) || isStopWord(word))
    ? "noted"
    : undefined;
}

function withKeysSpeltOut(result: string): string {
  return result.slice(0, LONGEST_RESULT).replace(/\w+(?=":)/g, (key) => spellOut(key));
}
