import type { YAMLError } from "yaml";
import { unmaskBraces } from "./braces.js";

const NO_TABS = "Indent with spaces, not tabs.";

const FIXES: Partial<Record<YAMLError["code"], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation here, and put quotes around text that holds ": ".',
  RESOURCE_EXHAUSTION: "This nests too deep.",
  TAB_AS_INDENT: NO_TABS,
  TAG_RESOLVE_FAILED: 'YAML reads a leading "!" as a tag. Put quotes around the text.',
};

/** What comes along when a definition is copied from a page or a chat. The parser's own words would not name it. */
const PASTED: [sign: RegExp, fix: string][] = [
  [/^\s*```/, "Remove the ``` lines around the definition."],
  [/^\s*\/[/*]/, "Start a comment with #, or remove it."],
  [/(?:^\s*|[:-])\u00a0/, "This line has a no-break space. Type it again as a plain one."],
  [/^ *\t/, NO_TABS],
];

/** The cause of a syntax error on this line, with its fix. */
export function explainSyntax({ code, message }: YAMLError, line: string): string {
  const pasted = PASTED.find(([sign]) => sign.test(line.slice(0, 200)))?.[1];
  return pasted ?? FIXES[code] ?? `This is not valid YAML: ${unmaskBraces(message)}.`;
}
