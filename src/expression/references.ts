import type { ASTNode } from "@marcbachmann/cel-js";
import { CLOCK_FUNCTIONS, isBinding, LOOPS } from "./rewrite.js";

/** Data that an expression reads. */
export interface Reference {
  /** A name, then keys. Lists are passed through: `order.lines.map(l, l.price)` reads `order.lines.price`. */
  path: string[];
  position: number;
}

export interface References {
  references: Reference[];
  /** The sides of its comparisons that are worked out, such as `days_since(order.delivered)`. None is inside a loop. */
  operands: ASTNode[];
}

/** What each loop variable in reach stands for, where that is known. */
type Variables = ReadonlyMap<string, string[] | undefined>;

const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];
const CALCULATIONS = ["call", "+", "-", "*", "/", "%"];

export function referencesIn(root: ASTNode): References {
  const found: References = { references: [], operands: [] };

  function record(node: ASTNode, variables: Variables): void {
    const path = follow(node, variables);
    if (path) found.references.push({ path, position: node.start });
  }

  /** Records what a part reads, except the path that it ends in. It gives that, for the caller to extend or record. */
  function follow(node: ASTNode, variables: Variables): string[] | undefined {
    if (node.op === "id") return variables.has(node.args) ? variables.get(node.args) : [node.args];
    if (node.op === "." || node.op === "[]") {
      const [outer, key] = node.args;
      const path = follow(outer, variables);
      if (typeof key === "string") return path && [...path, key];
      if (key.op === "value") return path && typeof key.args === "string" ? [...path, key.args] : path;
      // A key that is worked out could be any, so the path ends here.
      if (path) found.references.push({ path, position: node.start });
      record(key, variables);
      return undefined;
    }
    if (node.op === "rcall" && (isBinding(node) || LOOPS.includes(node.args[0]))) {
      const [name, receiver, [variable, ...parts]] = node.args;
      const source = name === "bind" ? parts.shift() : receiver;
      const path = source && follow(source, variables);
      if (path) found.references.push({ path, position: node.start });
      const inner = new Map(variables).set(String(variable?.args), path);
      for (const part of parts) record(part, inner);
      return name === "filter" ? path : undefined;
    }
    if (node.op === "call" && CLOCK_FUNCTIONS.includes(node.args[0]))
      found.references.push({ path: ["now"], position: node.start });
    const children = childrenOf(node);
    if (COMPARISONS.includes(node.op) && variables.size === 0)
      found.operands.push(...children.filter(({ op }) => CALCULATIONS.includes(op)));
    for (const child of children) record(child, variables);
    return undefined;
  }

  record(root, new Map());
  return found;
}

/** The path that is the whole expression, such as `args.order_id`, with no index or loop in it. */
export function plainPath(node: ASTNode): string[] | undefined {
  if (node.op === "id") return [node.args];
  if (node.op !== "." && node.op !== "[]") return undefined;
  const [outer, key] = node.args;
  const name = typeof key === "string" ? key : key.op === "value" && key.args;
  const path = plainPath(outer);
  return path && typeof name === "string" ? [...path, name] : undefined;
}

function childrenOf({ op, args }: ASTNode): ASTNode[] {
  return op === "value" ? [] : ([args].flat(3).filter((part) => typeof part === "object") as ASTNode[]);
}
