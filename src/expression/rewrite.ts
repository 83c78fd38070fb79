import type { ASTNode } from "@marcbachmann/cel-js";
import { isValidPattern } from "../extract/pattern.js";
import { suggest } from "../extract/suggest.js";
import { OWN_FUNCTIONS } from "./environment.js";
import { MAX_SIZE } from "./values.js";

/** A mistake in an expression. `position` counts from 0. */
export class ExpressionMistake extends Error {
  readonly position: number;

  constructor(message: string, position: number) {
    super(message);
    this.position = position;
  }
}

/** Those whose time is bounded by the size of their input. */
const FUNCTIONS = "bool days_since double duration dyn has hours_since int max min round size string sum timestamp";
const METHODS = [
  "contains endsWith indexOf join lowerAscii matches size split startsWith substring trim upperAscii",
  "getDate getDayOfMonth getDayOfWeek getDayOfYear getFullYear getHours getMinutes getMonth getSeconds",
].join(" ");
export const LOOPS = ["all", "exists", "exists_one", "filter", "map"];
export const CLOCK_FUNCTIONS = ["days_since", "hours_since"];
/** For a text that is searched for, or parsed by a pattern that backtracks. */
const MAX_SHORT_TEXT = 200;

/**
 * Writes an expression out again as CEL in which operators are calls of our functions, and loops watch the time limit.
 * The library lets neither be replaced. `onNode` sees each part with its new text, the innermost first.
 */
export function rewrite(root: ASTNode, onNode?: (node: ASTNode, text: string) => void): string {
  const write = (node: ASTNode): string => {
    const text = textOf(node, write);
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
    case "%":
      if (/^\d{4}-\d\d?-\d\d?$/.test(node.input.slice(node.start, node.end))) throw unquoted(node);
      return isText(node)
        ? `_CONCATENATE(${node.args.map(write)})`
        : `_CALCULATE('${node.op}', ${node.args.map(write)})`;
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
  checkName(name, FUNCTIONS.split(" "), node.start);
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
  checkName(name, [...LOOPS, ...METHODS.split(" ")], receiver.end);
  const subject = limited(write(receiver), MAX_SIZE);
  if (LOOPS.includes(name)) {
    const [variable, first, ...rest] = operands.map(write);
    if (!first)
      throw new ExpressionMistake(`${name}() takes a name and an expression, like ${name}(x, …).`, receiver.end);
    const step =
      name === "all" || name === "exists" ? untilOutOfTime(first, name === "exists") : limited(first, MAX_SIZE);
    return `${subject}.${name}(${[variable, step, ...rest]})`;
  }
  const [pattern] = operands;
  if (
    name === "matches" &&
    !(pattern?.op === "value" && typeof pattern.args === "string" && isValidPattern(pattern.args))
  )
    throw new ExpressionMistake("matches() takes a valid regular expression in quotes.", pattern?.start ?? node.end);
  if (isOwn(name)) return `_${name}(${[subject, ...operands.map(write)]})`;
  return `${subject}.${name}(${operands.map((operand) => limited(write(operand), MAX_SHORT_TEXT))})`;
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
  const fix = suggest(name, known) || ` Use one of: ${known.join(", ")}.`;
  throw new ExpressionMistake(`There is no function ${name} here.${fix}`, position);
}
