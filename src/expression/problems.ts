// The library's errors, in an owner's words.
import type { ASTNode } from "@marcbachmann/cel-js";
import { cel } from "./environment.js";
import { ExpressionMistake, rewrite, TOO_DEEP } from "./rewrite.js";

interface LibraryError {
  message: string;
  code?: string;
  summary?: string;
  range?: { start: number };
  node?: ASTNode;
}

const SIGNS = "Use ==, !=, &&, || and !. Text goes in straight quotes, and a list in [ ].";
const MOST_SUSPECTS = 10;

export function syntaxMistake(text: string, error: unknown): ExpressionMistake {
  const { code = "", range: { start = 0 } = {} } = error as LibraryError;
  // This one can come from the rewritten text, whose positions say nothing to the owner.
  if (code === "limit_exceeded") return new ExpressionMistake(TOO_DEEP, 0);
  if (!/^(?:un)?expected_(?:token|character)$/.test(code)) return new ExpressionMistake(summaryOf(error), start);
  const [found] = /^(?:\w+|\S)/u.exec(text.slice(start)) ?? [];
  return new ExpressionMistake(found ? `"${found}" does not fit here. ${SIGNS}` : "It ends too early.", start);
}

/** Finds the part of the owner's text that an error in the rewritten one belongs to. */
export function typeMistake(root: ASTNode, error: unknown): ExpressionMistake {
  const { node: wrong, code } = error as LibraryError;
  const wrongText = wrong?.input.slice(wrong.start, wrong.end) ?? "";
  const suspects: [ASTNode, string][] = [];
  rewrite(root, (node, text) => {
    if (suspects.length < MOST_SUSPECTS && text.includes(wrongText)) suspects.push([node, text]);
  });
  const [node = root] = suspects.find(([, text]) => cel().environment.check(text).error) ?? [];
  if (node.op === "&&" || node.op === "||")
    return new ExpressionMistake(`Each side of ${node.op} must be true or false.`, node.start);
  const name = (node.op === "call" || node.op === "rcall") && code === "no_matching_overload" && node.args[0];
  return new ExpressionMistake(name ? `${name}() does not take these values.` : summaryOf(error), node.start);
}

export function summaryOf(error: unknown): string {
  const { summary, message } = error as LibraryError;
  return (summary ?? message)
    .slice(0, 300)
    .replace(/^No such key: index out of bounds, index (-?\d+).*/, "The list has no element $1")
    .replace(/^No such key:/, "There is no field")
    .replace(/^Unknown variable: (\w+)/, "The lookup $1 was skipped or failed")
    .replace(/^(?:found no matching overload for|no such overload:)/, "These values do not fit:")
    .replace(/^Expression of type ('\w+') cannot be range.*/, "A list is needed, but this is of the type $1")
    .replace(/(?<![.?])$/, ".");
}
