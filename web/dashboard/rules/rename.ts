import { quote, stepTo, type Token, tokensOf } from "./tokens.js";

type Edit = [start: number, end: number, text: string];

function edited(expression: string, edits: Edit[]): string {
  return edits.reduceRight((text, [start, end, put]) => text.slice(0, start) + put + text.slice(end), expression);
}

const reads = (token: Token | undefined, name: string): boolean => token?.path?.[0]?.key === name && !token.isVariable;

/** The expression with a lookup under its new name. Texts, fields and loop variables of that name stay. */
export function withLookupRenamed(expression: string, from: string, to: string): string {
  const uses = tokensOf(expression).filter((token) => reads(token, from));
  return edited(
    expression,
    uses.map(({ start }) => [start, start + from.length, to]),
  );
}

/** The expression with parameters under their new names, by the old ones. */
export function withParametersRenamed(expression: string, renames: ReadonlyMap<string, string>): string {
  const tokens = tokensOf(expression);
  const edits = tokens.flatMap((token, at): Edit[] => {
    if (!reads(token, "args")) return [];
    const [root, field, inner] = token.path ?? [];
    const [before, open, close] = [tokens[at - 2], tokens[at - 1], tokens[at + 1]];
    if (!field) {
      const asked = open?.text === "in" && before?.string !== undefined && renames.get(before.string);
      return asked ? [[before.start, before.end, quote(asked)]] : [];
    }
    const name = renames.get(String(field.key));
    if (!root || name === undefined) return [];
    const step = stepTo(name);
    // `has` takes only a field that follows a dot.
    const breaksHas = !inner && !step.startsWith(".") && before?.text === "has" && close?.text === ")";
    return [breaksHas ? [before.start, close.end, `(${quote(name)} in args)`] : [root.end, field.end, step]];
  });
  return edited(expression, edits);
}
