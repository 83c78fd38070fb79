import type { YAMLError } from "yaml";
import { unmaskBraces } from "./braces.js";

const NO_TABS = "Indent with spaces, not tabs.";

export const LEADING_TAG = 'YAML reads a leading "!" as a tag. Put quotes around the text.';
/** A field of business rules whose value does not stand in double quotes alone. */
const UNQUOTED_EXPRESSION = /\b(?:require|value|each): +(?!"[^"]*" *(?:[,}#]|$))[^\s>|]/;

const FIXES: Partial<Record<YAMLError["code"], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and put quotes around text that holds ": ".',
  RESOURCE_EXHAUSTION: "This nests too deep.",
  TAB_AS_INDENT: NO_TABS,
  TAG_RESOLVE_FAILED: LEADING_TAG,
};

/** What comes along when a definition is copied from a page, a chat or code. The parser's own words would not name it. */
const PASTED: [sign: RegExp, fix: string][] = [
  [/^\s*```/, "Remove the ``` lines around the definition."],
  [/^\s*\/[/*]/, "Start a comment with #, or remove it."],
  [/(?:^\s*|[:-])\u00a0/, "This line has a no-break space. Type it again as a plain one."],
  [/^ *\t/, NO_TABS],
  [/^ *(?:&&|\|\|) /, "To go on with an expression in a new line, indent that line further than its field's name."],
];

/** The cause of a syntax error on this line, with its fix. */
export function explainSyntax({ code, message }: YAMLError, line: string): string {
  const pasted = PASTED.find(([sign]) => sign.test(line.slice(0, 200)))?.[1];
  const fix = UNQUOTED_EXPRESSION.test(line.slice(0, 2000))
    ? " Put the whole expression in double quotes, and text inside it in single quotes."
    : "";
  return pasted ?? FIXES[code] ?? `This is not valid YAML: ${unmaskBraces(message)}.${fix}`;
}
