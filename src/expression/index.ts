import type { ASTNode, ParseResult } from "@marcbachmann/cel-js";
import type { Json } from "../protocol/json.js";
import { cel } from "./environment.js";
import { plainPath, type Reference, referencesIn } from "./references.js";
import { ExpressionMistake, rewrite } from "./rewrite.js";
import type { TimeLimit } from "./time-limit.js";
import { toJson } from "./values.js";

export type { Reference } from "./references.js";
export { ExpressionMistake } from "./rewrite.js";
export { TimeLimit } from "./time-limit.js";
export { inputProblem } from "./values.js";

/** The values that an expression sees, by name. */
export type Scope = Record<string, unknown>;

/** `problem` is for the owner. */
export type Evaluation = { value: Json; problem?: undefined } | { value?: undefined; problem: string };

const MAX_LENGTH = 2000;
const NEVER_BOOLEAN = ["+", "-", "*", "/", "%", "-_"];

/** A CEL expression, compiled once. */
export class Expression {
  readonly source: string;
  readonly references: Reference[];
  /** Set when it only names a value, as `args.order_id` does. */
  readonly path?: string[];
  readonly canBeBoolean: boolean;
  readonly #program: ParseResult;
  readonly #operandNodes: ASTNode[];
  #operands?: Expression[];

  /** Throws `ExpressionMistake`. The names that it reads are the caller's to check. */
  static compile(source: string): Expression {
    if (source.length > MAX_LENGTH)
      throw new ExpressionMistake(`An expression has at most ${MAX_LENGTH} characters. Split it.`, MAX_LENGTH);
    return new Expression(source, parse(source).ast);
  }

  private constructor(source: string, root: ASTNode) {
    const { references, operands } = referencesIn(root);
    this.#program = parse(rewrite(root), root.start);
    const { valid, type } = this.#program.check();
    if (!valid) rewrite(root, throwTypeMistake);
    this.source = source;
    this.references = references;
    this.path = plainPath(root);
    this.canBeBoolean = (type === "bool" || type === "dyn") && !NEVER_BOOLEAN.includes(root.op);
    this.#operandNodes = operands;
  }

  /** The sides of its comparisons that are worked out. Their values explain a verdict. */
  get operands(): Expression[] {
    this.#operands ??= this.#operandNodes.map((node) => new Expression(cel().library.serialize(node), node));
    return this.#operands;
  }

  evaluate(scope: Scope, limit: TimeLimit): Evaluation {
    try {
      return { value: limit.run(() => toJson(this.#program(scope))) };
    } catch (error) {
      return { problem: summaryOf(error) };
    }
  }
}

/** `position` is where to report a mistake in a text that the owner did not write. */
function parse(text: string, position?: number): ParseResult {
  try {
    return cel().environment.parse(text);
  } catch (error) {
    const { range } = error as { range?: { start: number } };
    throw new ExpressionMistake(summaryOf(error), position ?? range?.start ?? 0);
  }
}

function throwTypeMistake(node: ASTNode, text: string): void {
  const { error } = cel().environment.check(text);
  if (!error) return;
  const name = (node.op === "call" || node.op === "rcall") && error.code === "no_matching_overload" && node.args[0];
  throw new ExpressionMistake(name ? `${name}() does not take these values.` : summaryOf(error), node.start);
}

function summaryOf(error: unknown): string {
  const { code, summary, message } = error as { code?: string; summary?: string; message: string };
  const text = code === "no_such_key" ? summary?.replace("No such key:", "There is no field") : summary;
  return (text ?? message).slice(0, 300).replace(/(?<![.?])$/, ".");
}
