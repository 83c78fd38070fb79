import { isCollection, isScalar, type Scalar } from "yaml";

const POSITION = /\bAt character (\d+): /;

/** Where the character that a message about an expression names stands in the file's text. */
export function offsetInExpression(node: unknown, message: string, text: string): number | undefined {
  const position = Number(POSITION.exec(message)?.[1]);
  if (!position || !isScalar(node) || !node.range) return undefined;
  const [start, end] = node.range;
  let offset = node.type?.startsWith("BLOCK") ? text.indexOf("\n", start) : start - (node.type === "PLAIN" ? 1 : 0);
  // YAML adds quotes, escapes and indentation, and changes white space. Every other character is there, in its order.
  for (const character of (node.source ?? "").slice(0, position).replace(/\s/g, "")) {
    offset = text.indexOf(character, offset + 1);
    if (offset < 0 || offset >= end) return undefined;
  }
  return offset;
}

/** A sentence to add to a message about a value, when YAML has read it otherwise than it was meant. */
export function misreadingOf(node: unknown, message: string): string {
  // Inside { }, what follows a comma becomes a key with no value.
  if (node === null && message.startsWith("Unknown field"))
    return " If this belongs to the text before the comma, put that whole text in double quotes.";
  if (isCollection(node) && node.flow && /^Write (?:an expression|text here)/.test(message))
    return " YAML reads a leading [ or { as a list or a map. Put the whole in double quotes.";
  if (!isScalar(node) || !POSITION.test(message)) return "";
  if (node.type === "PLAIN") return isCut(node) ? ' YAML ended it at a comma or a "#". Put it in double quotes.' : "";
  const isQuotedWord = node.type?.startsWith("QUOTE") && /^[\p{L}\d_ -]+$/u.test(node.source ?? "");
  return isQuotedWord ? ` YAML removes the outer quotes, so write text as "'${node.source}'".` : "";
}

function isCut({ source = "" }: Scalar): boolean {
  const count = (character: string): number => source.split(character).length - 1;
  return count("(") > count(")") || count("'") % 2 === 1;
}
