import type { ASTNode } from "@marcbachmann/cel-js";
import { plainPath } from "./references.js";

/** These only pass on, or add up, the value that they are given. */
const PASSING = ["double", "int", "sum"];

/**
 * The positions of the values that a condition reads with plainly no upper limit, when it must come out as `wanted`.
 * A form that it does not know may hold a limit, and gives none.
 */
export function uncappedIn(node: ASTNode, wanted: boolean): number[] {
  switch (node.op) {
    case "!_":
      return uncappedIn(node.args, !wanted);
    case "&&":
    case "||":
      return node.args.flatMap((side) => uncappedIn(side, wanted));
    case "?:":
      return node.args.slice(1).flatMap((branch) => uncappedIn(branch, wanted));
    case ">":
    case ">=":
      return valueAt(node.args[wanted ? 0 : 1]);
    case "<":
    case "<=":
      return valueAt(node.args[wanted ? 1 : 0]);
    case "==":
    case "!=":
      return (node.op === "!=") === wanted || node.args.some(isEmpty) ? node.args.flatMap(valueAt) : [];
    case "in":
      return wanted ? [] : valueAt(node.args[0]);
    case "call":
      return node.args[0] === "has" ? node.args[1].flatMap(valueAt) : [];
    case "rcall": {
      const [name, list, [, body]] = node.args;
      return body && (name === "all" || name === "exists") ? [...valueAt(list), ...uncappedIn(body, wanted)] : [];
    }
    default:
      return [];
  }
}

function valueAt(node: ASTNode): number[] {
  if (node.op === "call" && PASSING.includes(node.args[0])) return node.args[1].flatMap(valueAt);
  return plainPath(node) ? [node.start] : [];
}

function isEmpty({ op, args }: ASTNode): boolean {
  return op === "value" && (args === null || args === "");
}
