// A rule as the builder shows it, and the way to its expression and back.
import { COMPARISONS, type Comparison, formOf } from "./comparisons.js";
import {
  keyOfPath,
  listsIn,
  type Path,
  pathFrom,
  QUANTIFIERS,
  type Quantifier,
  variablesFor,
  wordsOfPath,
  writePath,
} from "./paths.js";
import { keysOf, quote, stepTo, type Token, tokensOf } from "./tokens.js";

/** A typed value. A number keeps its digits as they were typed. */
export interface Literal {
  text: string;
  isNumber: boolean;
}

export interface Condition {
  subject: Path;
  comparison: Comparison;
  /** Another value, or what was typed: one literal, or several where the comparison takes a list. */
  other: { path: Path; typed?: undefined } | { path?: undefined; typed: Literal[] };
  /** For each list on the way to either side, by `keyOfPath`. */
  quantifiers: Record<string, Quantifier>;
}

const NUMBER = /^-?\d+(?:\.\d+)?$/;
/** As a number, a longer one would lose digits, and `007` its zeros. */
const PLAIN_NUMBER = /^(?=.{1,15}$)-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const DAY = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?$/;
const MOST_PATHS = 3;

/** In quotes, digits equal both that number and that text. So they go without only where a number is certain. */
export function literalOf(text: string, comparison: Comparison, subjectIsNumber: boolean): Literal {
  const { takes } = formOf(comparison);
  const wanted = takes === "count" ? !text.startsWith("-") : takes === "amount" || subjectIsNumber;
  return { text, isNumber: wanted && PLAIN_NUMBER.test(text) };
}

/** Why a condition is not finished. */
export function problemOf({ comparison, other: { typed } }: Condition): string | undefined {
  const { takes } = formOf(comparison);
  if (takes === "nothing" || !typed) return undefined;
  const text = typed[0]?.text;
  if (!text) return "Fill in the value.";
  if (takes === "count" && (!NUMBER.test(text) || text.startsWith("-"))) return "Write a number, like 30.";
  if (takes === "amount" && !NUMBER.test(text) && !DAY.test(text))
    return "Write a number in digits only, like 200 or 19.99, or a date like 2030-12-31.";
  return undefined;
}

export function pathsOf({ subject, comparison, other }: Condition): Path[] {
  return other.path && formOf(comparison).takes !== "nothing" ? [subject, other.path] : [subject];
}

export function quantifierOf({ quantifiers }: Condition, list: Path): Quantifier {
  return quantifiers[keyOfPath(list)] ?? "all";
}

export function writeCondition(condition: Condition): string {
  const { subject, comparison, other } = condition;
  const { takes, write } = formOf(comparison);
  const paths = pathsOf(condition);
  const loops = listsIn(paths).filter((list) => quantifierOf(condition, list) !== "first");
  const variables = variablesFor(loops, paths);
  const literals = other.typed?.map(({ text, isNumber }) => (isNumber ? text : quote(text))) ?? [];
  const typed = takes === "values" ? `[${literals.join(", ")}]` : (literals[0] ?? "''");
  const right = takes === "nothing" ? "" : other.path ? writePath(other.path, variables) : typed;
  return loops.reduceRight(
    (inner, list) =>
      `${writePath(list, variables)}.${quantifierOf(condition, list)}(${variables.get(keyOfPath(list))}, ${inner})`,
    write(writePath(subject, variables), right, presenceOf(subject, variables)),
  );
}

/** `has` takes only a field that follows a dot. */
function presenceOf(path: Path, variables: Map<string, string>): string | undefined {
  const key = path.at(-1);
  if (typeof key !== "string" || path.length === 1) return undefined;
  const [record, step] = [writePath(path.slice(0, -1), variables), stepTo(key)];
  return step.startsWith(".") ? `has(${record}${step})` : `(${quote(key)} in ${record})`;
}

/**
 * The condition that an expression states, if the builder can show it. It tries each condition that the expression's
 * names and values could make, and takes the one that is written the same. So it never shows one that means less.
 */
export function readCondition(expression: string): Condition | undefined {
  const tokens = tokensOf(expression);
  const variables = new Map<string, Path>();
  const quantifiers: Condition["quantifiers"] = {};
  function pathOf(token: Token): Path {
    const keys = keysOf(token);
    const start = (token.isVariable && variables.get(String(keys[0]))) || [String(keys[0])];
    const path = [...start, ...pathFrom(keys.slice(1))];
    for (const list of listsIn([path])) quantifiers[keyOfPath(list)] ??= "first";
    return path;
  }

  let body = tokens;
  for (;;) {
    const [list, dot, loop, , variable] = body;
    if (!list?.path || dot?.text !== "." || !variable || (loop?.text !== "all" && loop?.text !== "exists")) break;
    const path = pathOf(list);
    quantifiers[keyOfPath(path)] = loop.text;
    variables.set(variable.text, [...path, null]);
    body = body.slice(6, -1);
  }
  const paths = body.filter(({ path }) => path).map(pathOf);
  if (paths.length > MOST_PATHS) return undefined;

  const wanted = shapeOf(tokens);
  for (const comparison of Object.keys(COMPARISONS) as Comparison[]) {
    const { takes } = formOf(comparison);
    const literals = takes === "nothing" ? [] : literalsIn(body, takes !== "count");
    const typed = takes === "values" ? literals : literals.slice(-1);
    // A field of one line cannot show these.
    if (typed.some(({ text }) => /[\n\r]/.test(text) || (takes === "values" && !text))) continue;
    for (const subject of paths) {
      for (const other of [{ typed }, ...paths.map((path) => ({ path }))]) {
        const condition = { subject, comparison, other, quantifiers };
        if (shapeOf(tokensOf(writeCondition(condition))) === wanted) return condition;
      }
    }
  }
  return undefined;
}

function literalsIn(tokens: Token[], signed: boolean): Literal[] {
  return tokens.flatMap(({ text, string }, at): Literal[] => {
    if (string !== undefined) return [{ text: string, isNumber: false }];
    return NUMBER.test(text)
      ? [{ text: signed && tokens[at - 1]?.text === "-" ? `-${text}` : text, isNumber: true }]
      : [];
  });
}

/** An expression without what is only spelling: spaces, the kind of quotes, and the names of loop variables. */
function shapeOf(tokens: Token[]): string {
  const variables = [...new Set(tokens.flatMap((token) => (token.isVariable ? keysOf(token).slice(0, 1) : [])))];
  return JSON.stringify(
    tokens.map((token) => {
      if (!token.path) return token.string === undefined ? token.text : { string: token.string };
      const [name = "", ...keys] = keysOf(token);
      return [token.isVariable ? variables.indexOf(name) : name, ...keys];
    }),
  );
}

/** A condition as a sentence, such as `order › status is pending`. */
export function wordsOf(condition: Condition): string {
  const { subject, comparison, other } = condition;
  const { words, takes, unit } = formOf(comparison);
  const loops = listsIn(pathsOf(condition)).map(
    (list) => `For ${QUANTIFIERS[quantifierOf(condition, list)]} in ${wordsOfPath(list)}:`,
  );
  const right = other.path ? wordsOfPath(other.path) : other.typed.map(({ text }) => text || "''").join(", ");
  return [...loops, wordsOfPath(subject), words, takes !== "nothing" && right, unit].filter(Boolean).join(" ");
}
