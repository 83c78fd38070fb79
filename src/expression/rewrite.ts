import type { ASTNode } from "@marcbachmann/cel-js";
import { isValidPattern } from "../extract/pattern.js";
import { suggest } from "../extract/suggest.js";
import { OWN_FUNCTIONS } from "./environment.js";
import { offsetAt, TIME_PARTS } from "./time-parts.js";
import { MAX_SIZE, toTime } from "./values.js";

/** A mistake in an expression. `position` counts from 0. */
export class ExpressionMistake extends Error {
  readonly position: number;

  constructor(message: string, position: number) {
    super(message);
    this.position = position;
  }
}

export const TOO_DEEP = "It has too many parts inside each other. Split it.";

/** Those whose time is bounded by the size of their input. */
const FUNCTIONS =
  "bool ceil days_since double duration dyn floor has hours_since int max min round size string sum timestamp".split(
    " ",
  );
export const LOOPS = ["all", "exists", "exists_one", "filter", "map"];
const METHODS = [
  ...LOOPS,
  ..."contains endsWith indexOf join lowerAscii matches max min size split".split(" "),
  ..."startsWith substring sum trim upperAscii".split(" "),
  ...Object.keys(TIME_PARTS),
];
export const CLOCK_FUNCTIONS = ["days_since", "hours_since"];
/** For a text that is searched for, or parsed by a pattern that backtracks. */
const MAX_SHORT_TEXT = 200;
const MAX_DEPTH = 250;
const DURATION = /^[+-]?(?:\d+(?:\.\d+)?(?:h|m|s|ms|us|ns))+$/;
/** CEL's patterns are RE2. JavaScript would read these parts of it as plain letters. */
const ONLY_RE2 = /\[:\^?[a-z]+:\]|\\(?:[AzQC]|[pP][A-Z]|x\{)/;

/**
 * Writes an expression out again as CEL in which operators are calls of our functions, and loops watch the time limit.
 * The library lets neither be replaced. `onNode` sees each part with its new text, the innermost first.
 */
export function rewrite(root: ASTNode, onNode?: (node: ASTNode, text: string) => void): string {
  let depth = 0;
  const write = (node: ASTNode): string => {
    if (++depth > MAX_DEPTH) throw new ExpressionMistake(TOO_DEEP, 0);
    const text = textOf(node, write);
    depth--;
    onNode?.(node, text);
    return text;
  };
  return write(root);
}

type Write = (node: ASTNode) => string;

function textOf(node: ASTNode, write: Write): string {
  switch (node.op) {
    case "value":
      if (typeof node.args === "object" && node.args !== null)
        throw new ExpressionMistake("Bytes and unsigned numbers are not supported.", node.start);
      if (/^0\d/.test(node.input.slice(node.start, node.end))) throw unquoted(node);
      return node.input.slice(node.start, node.end);
    case "id":
      return node.args;
    case ".":
      return `${write(node.args[0])}.${node.args[1]}`;
    case "[]":
      return `${write(node.args[0])}[${write(node.args[1])}]`;
    case "list":
      return `[${node.args.map(write).join(", ")}]`;
    case "map":
      return `{${node.args.map(([key, value]) => `${write(key)}: dyn(${write(value)})`).join(", ")}}`;
    case "?:":
      return `(${write(node.args[0])} ? dyn(${write(node.args[1])}) : dyn(${write(node.args[2])}))`;
    case "!_":
      return `(!${write(node.args)})`;
    case "-_":
      return `_CALCULATE('-', 0, ${write(node.args)})`;
    case "&&":
    case "||": {
      // A chain stays flat, or a long one would be nested too deep.
      const sides = node.args.map((side) =>
        side.op === node.op ? write(side) : untilOutOfTime(write(side), node.op === "||"),
      );
      return `(${sides.join(` ${node.op} `)})`;
    }
    case "==":
    case "!=":
      return `(${node.op === "!=" ? "!" : ""}_EQUAL(${node.args.map(write)}))`;
    case "<":
    case "<=":
    case ">":
    case ">=":
      return `(_COMPARE(${node.args.map(write)}) ${node.op} 0.0)`;
    case "in":
      return `_IN(${node.args.map(write)})`;
    case "+":
    case "-":
    case "*":
    case "/":
    case "%": {
      if (/^\d{4}-\d\d?-\d\d?$/.test(node.input.slice(node.start, node.end))) throw unquoted(node);
      const sides = node.args.map(write);
      return isText(node) ? `_CONCATENATE(${sides})` : `_CALCULATE('${node.op}', ${sides})`;
    }
    case "call":
      return callOf(node, write);
    case "rcall":
      return methodCallOf(node, write);
    default:
      throw new ExpressionMistake("Optional values are not supported. Use has().", node.start);
  }
}

/** `01067` would lose its zero, and `2031-03-04` would be a subtraction. */
function unquoted({ input, start, end }: ASTNode): ExpressionMistake {
  return new ExpressionMistake(`Text and dates go in single quotes: '${input.slice(start, end)}'.`, start);
}

/** Whether a part is text whatever the data is, so that `+` joins. */
function isText(node: ASTNode): boolean {
  if (node.op === "+") return node.args.some(isText);
  return node.op === "value" ? typeof node.args === "string" : node.op === "call" && node.args[0] === "string";
}

function callOf(node: ASTNode & { op: "call" }, write: Write): string {
  const [name, operands] = node.args;
  checkName(name, FUNCTIONS, node.start);
  if (name === "timestamp") checkLiteral(operands[0], toTime);
  if (name === "duration") checkLiteral(operands[0], checkDuration);
  if (name === "has") {
    const [field] = operands;
    if (field?.op !== "." || operands.length > 1)
      throw new ExpressionMistake("has() takes one field, like has(order.note).", node.start);
    return `_HAS(${write(field.args[0])}, '${field.args[1]}')`;
  }
  if (isOwn(name)) return `_${name}(${[...operands.map(write), ...(CLOCK_FUNCTIONS.includes(name) ? ["now"] : [])]})`;
  return `${name}(${operands.map((operand) => limited(write(operand), name === "duration" ? MAX_SHORT_TEXT : MAX_SIZE))})`;
}

function methodCallOf(node: ASTNode & { op: "rcall" }, write: Write): string {
  const [name, receiver, operands] = node.args;
  if (isBinding(node)) return `cel.bind(${operands.map(write)})`;
  checkName(name, METHODS, receiver.end);
  const subject = limited(write(receiver), MAX_SIZE);
  if (name in TIME_PARTS) {
    checkLiteral(operands[0], (zone) => offsetAt(0, zone));
    return `_PART(${[`'${name}'`, subject, ...operands.map(write)]})`;
  }
  if (LOOPS.includes(name)) {
    const [variable, first, ...rest] = operands.map(write);
    if (!first || operands[0]?.op !== "id" || rest.length > (name === "map" ? 1 : 0))
      throw new ExpressionMistake(`${name}() takes a name and an expression, like ${name}(x, …).`, receiver.end);
    const step =
      name === "all" || name === "exists" ? untilOutOfTime(first, name === "exists") : limited(first, MAX_SIZE);
    return `${subject}.${name}(${[variable, step, ...rest]})`;
  }
  const [pattern] = operands;
  if (name === "matches" && !(pattern?.op === "value" && isPattern(pattern.args))) {
    const message =
      "matches() takes a JavaScript regular expression in quotes. To ignore case, use lowerAscii() first.";
    throw new ExpressionMistake(message, pattern?.start ?? node.end);
  }
  if (isOwn(name)) return `_${name}(${[subject, ...operands.map(write)]})`;
  return `${subject}.${name}(${operands.map((operand) => limited(write(operand), MAX_SHORT_TEXT))})`;
}

function isPattern(text: unknown): boolean {
  return typeof text === "string" && isValidPattern(text) && !ONLY_RE2.test(text.replaceAll("\\\\", ""));
}

/** An operand that is written out is checked now, and not at the first call. */
function checkLiteral(operand: ASTNode | undefined, check: (value: unknown) => unknown): void {
  if (operand?.op !== "value") return;
  try {
    check(operand.args);
  } catch (error) {
    throw new ExpressionMistake((error as Error).message, operand.start);
  }
}

function checkDuration(text: unknown): void {
  if (!DURATION.test(String(text))) throw new Error("A duration is in hours, minutes or seconds. 30 days are '720h'.");
}

/** `cel.bind(name, value, body)` */
export function isBinding({ args: [name, receiver] }: ASTNode & { op: "rcall" }): boolean {
  return name === "bind" && receiver.op === "id" && receiver.args === "cel";
}

/** `&&`, `||`, `all` and `exists` go on after an error, so only their own verdict ends them. The limit throws afterwards. */
function untilOutOfTime(text: string, verdict: boolean): string {
  return `(_OUT_OF_TIME() ? ${verdict} : ${text})`;
}

function limited(text: string, limit: number): string {
  return `_LIMITED(${text}, ${limit}.0)`;
}

function isOwn(name: string): boolean {
  return Object.keys(OWN_FUNCTIONS).some((signature) => signature.startsWith(`_${name}(`));
}

function checkName(name: string, known: string[], position: number): void {
  if (known.includes(name)) return;
  if (FUNCTIONS.includes(name)) throw new ExpressionMistake(`Write ${name}(x), not x.${name}().`, position);
  if (METHODS.includes(name)) throw new ExpressionMistake(`Write x.${name}(…), not ${name}(x, …).`, position);
  const fix = suggest(name, known) || ` Use one of: ${known.join(", ")}.`;
  throw new ExpressionMistake(`There is no function ${name} here.${fix}`, position);
}
