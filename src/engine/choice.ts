import type { KnownTool } from "./known-tool.js";
import { type Request, stanceOf } from "./request.js";
import { wordingOf } from "./wording.js";

/** The answer to "Which do you mean?": a position, or a word that only one of the tools has. */
export function chosenAmong(tools: KnownTool[], request: Request): KnownTool | undefined {
  const { reading } = request;
  const [number] = reading.numbers.filter(
    ({ ordinal, value }) => ordinal || (value <= tools.length && reading.tokens.length === 1),
  );
  const position = /\b(?:last|latter)\b/.test(reading.plain) ? tools.length : number?.value;
  const scores = tools.map((tool) =>
    stanceOf(request, tool) === "ruled out"
      ? 0
      : wordingOf(tool, reading).shared + Number(tool.acts && stanceOf(request, tool) === "asked for"),
  );
  const best = Math.max(...scores);
  const byWords =
    best > 0 && scores.indexOf(best) === scores.lastIndexOf(best) ? tools[scores.indexOf(best)] : undefined;
  return byWords ?? (reading.tokens.some(({ negated }) => negated) ? undefined : tools[(position ?? 0) - 1]);
}
