// What a message does, and which of its words name a thing. Both are learned: see training/README.md.
import type { Reading, Token } from "../reading.js";
import { ACTION_OF, ELLIPSIS, ENQUIRY, GIVING_UP, OWN, WISH } from "../vocabulary.js";
import learned from "./messages.json" with { type: "json" };
import { softmax } from "./softmax.js";

/**
 * `general` asks how things work, `catalogue` about something on offer, and `own` about the visitor's own record. `do`
 * asks for an action, and `problem` reports one. `noted` asks for nothing, and `more` adds a value to what came before.
 */
export const ACTS = [
  "general",
  "catalogue",
  "own",
  "do",
  "problem",
  "person",
  "greeting",
  "thanks",
  "goodbye",
  "noted",
  "more",
] as const;

export type Act = (typeof ACTS)[number];

/** The chance of each act. They add up to 1. */
export type Acts = Record<Act, number>;

type IsCommon = (word: string) => boolean;

const actWeights = new Map<string, number[]>(Object.entries(learned.acts));
const thingWeights = new Map<string, number>(Object.entries(learned.things));

/** Weights are stored as whole numbers of this. */
export const UNIT = 0.25;
/** What a message does shows at its start and its end. */
const MOST_WORDS = 60;

/** Whether customers of any business use the word. The others are mostly one trade's own. */
export function isCommonWord(word: string): boolean {
  return actWeights.has(word);
}

export function actsOf(reading: Reading): Acts {
  const scores = ACTS.map(() => 0);
  const signs = actSigns(reading, isCommonWord);
  for (const sign of signs) {
    const weights = actWeights.get(sign) ?? [];
    for (let at = 0; at < weights.length; at++) scores[at] = (scores[at] as number) + (weights[at] as number);
  }
  const chances = softmax(scores.map((score) => score * UNIT * scaleOf(signs)));
  return Object.fromEntries(ACTS.map((act, at) => [act, chances[at]])) as Acts;
}

/** A long message has more signs, but is no surer for it. */
export function scaleOf(signs: string[]): number {
  return 1 / Math.sqrt(signs.length);
}

/** The words that name a particular product, plan or item: "rain jacket" in "how much is the rain jacket?". */
export function thingsIn(reading: Reading): Token[] {
  const signs = thingSigns(reading, isCommonWord);
  return reading.tokens.filter(
    ({ coded }, at) =>
      !(coded && isOrderLike(reading, at)) &&
      (signs[at]?.reduce((sum, sign) => sum + (thingWeights.get(sign) ?? 0), 0) ?? 0) > 0,
  );
}

/** A long number names a record. A code with letters may be a model's name: "RTX4090". */
function isOrderLike({ tokens }: Reading, at: number): boolean {
  return /^\d{5,}$/.test(tokens[at]?.folded ?? "");
}

/** A message's words, the pairs that they form, and their beginnings, which stand in for stems in any language. */
export function actSigns({ tokens, text, plain }: Reading, isCommon: IsCommon): string[] {
  const read =
    tokens.length > MOST_WORDS ? [...tokens.slice(0, MOST_WORDS / 2), ...tokens.slice(-MOST_WORDS / 2)] : tokens;
  const words = formsOf(read, isCommon).filter((form, at, all) => form !== all[at - 1]);
  const signs = new Set([
    `=length ${Math.min(8, Math.ceil(words.length / 2))}`,
    /[?¿]/.test(text) ? "=asks" : "=tells",
  ]);
  for (const [at, word] of words.entries()) signs.add(word).add(`${words[at - 1] ?? "^"} ${word}`);
  signs.add(`${words.at(-1)} $`).add(`^ ${words[0]} ${words[1]}`);
  // These hold in every language, so they carry what English messages teach over to the others.
  const marks = Object.entries({
    my: OWN,
    enquiry: ENQUIRY,
    wish: WISH,
    ellipsis: ELLIPSIS,
    "giving up": GIVING_UP,
  }).flatMap(([name, words]) => (words.test(plain) ? name : []));
  for (const mark of marks) signs.add(`=${mark}`);
  signs.add(`=${marks.join(" ")} ${words.includes("#")} ${read.some(({ folded }) => ACTION_OF.has(folded))}`);
  for (const { folded, coded, negated } of read) {
    if (coded) continue;
    if (folded.length >= 4) signs.add(`${folded.slice(0, 4)}-`);
    const action = ACTION_OF.get(folded);
    if (action) signs.add(`=${negated ? "not " : ""}${action}`).add(negated ? "=not verb" : "=verb");
  }
  return [...signs];
}

/** For each word: the word itself, its neighbours, and how it is written. */
export function thingSigns(reading: Reading, isCommon: IsCommon): string[][] {
  const tokens = reading.tokens.slice(0, 4 * MOST_WORDS);
  const words = formsOf(tokens, isCommon);
  return tokens.map((token, at) => {
    const near = (by: number): string => (tokens[at + by]?.clause === token.clause ? (words[at + by] as string) : "|");
    const word = near(0);
    const kind = word === "_" || word === "#" || word === "0" ? word : token.minor ? "minor" : "word";
    const isCapital = tokens[at - 1]?.sentence === token.sentence && reading.isCapitalised(token);
    return [
      `=${kind}`,
      `=${kind} ${reading.language} ${isCapital}`,
      word,
      `${near(-1)} <${kind}`,
      `${near(-2)} <<${kind}`,
      `${near(-2)} ${near(-1)} <`,
      `${near(-1)} <${word}`,
      `${kind}> ${near(1)}`,
      `${kind}>> ${near(2)}`,
      `${word}> ${near(1)}`,
      `${near(-1)} <${kind}> ${near(1)}`,
      `${token.folded.slice(0, 4)}-`,
      `-${token.folded.slice(-3)}`,
    ];
  });
}

/** `#` for a part of a code, `0` for a number, and `_` for a word that is not common. */
function formsOf(tokens: Token[], isCommon: IsCommon): string[] {
  return tokens.map(({ folded, coded }) => (coded ? "#" : /^\d/.test(folded) ? "0" : isCommon(folded) ? folded : "_"));
}
