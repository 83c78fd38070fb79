import type { ASTNode, ParseResult } from "@marcbachmann/cel-js";
import { LRUCache } from "lru-cache";
import type { Json } from "../protocol/json.js";
import { uncappedIn } from "./caps.js";
import { cel } from "./environment.js";
import { summaryOf, syntaxMistake, typeMistake } from "./problems.js";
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

/** A definition is read again whenever it is listed, checked or saved. */
const compiled = new LRUCache<string, Expression>({
  maxSize: 200_000,
  sizeCalculation: (_, source) => source.length + 1,
});

/** A CEL expression, compiled once. */
export class Expression {
  readonly source: string;
  readonly references: Reference[];
  /** Set when it only names a value, as `args.order_id` does. */
  readonly path?: string[];
  readonly canBeBoolean: boolean;
  readonly #root: ASTNode;
  readonly #program: ParseResult;
  readonly #operandNodes: ASTNode[];
  #operands?: Expression[];

  /** Throws `ExpressionMistake`. The names that it reads are the caller's to check. */
  static compile(source: string): Expression {
    if (source.length > MAX_LENGTH)
      throw new ExpressionMistake(`An expression has at most ${MAX_LENGTH} characters. Split it.`, MAX_LENGTH);
    const expression = compiled.get(source) ?? new Expression(source, parse(source).ast);
    compiled.set(source, expression);
    return expression;
  }

  private constructor(source: string, root: ASTNode) {
    const { references, operands } = referencesIn(root);
    this.#program = parse(rewrite(root));
    const { error, type } = this.#program.check();
    if (error) throw typeMistake(root, error);
    this.source = source;
    this.references = references;
    this.path = plainPath(root);
    this.canBeBoolean = (type === "bool" || type === "dyn") && !NEVER_BOOLEAN.includes(root.op);
    this.#root = root;
    this.#operandNodes = operands;
  }

  /** As a rule, what it may keep from growing. `args.amount > 0` reads the amount, but lets it be as large as it likes. */
  get capped(): Reference[] {
    const uncapped = uncappedIn(this.#root, true);
    return this.references.filter(({ position }) => !uncapped.includes(position));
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

function parse(text: string): ParseResult {
  try {
    return cel().environment.parse(text);
  } catch (error) {
    throw syntaxMistake(text, error);
  }
}
