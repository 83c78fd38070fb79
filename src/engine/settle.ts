import { argumentsOf, type Thread } from "./fill.js";
import type { KnownTool } from "./known-tool.js";
import type { Move } from "./proposal.js";
import { isHalf } from "./values/moments.js";

/** The call, or the question for what it still lacks. */
export function settle(tool: KnownTool, { values, doubted }: Pick<Thread, "values" | "doubted">): Move {
  const open = tool.slots.filter((slot) =>
    values.has(slot) ? isHalf(slot, values.get(slot)) : slot.required || doubted.has(slot),
  );
  const known = argumentsOf(tool, values);
  if (open.length > 0) {
    // A write is filled like a form, and a value that can be picked gets its own question.
    const isPicked = open.some((slot) => slot.kind === "enum" || tool.sourcesOf(slot).length > 0);
    const isReady = ({ name }: { name: string }): boolean => !open.some((slot) => slot.name === name);
    const next = open.find((slot) => tool.sourcesOf(slot).every((source) => source.tool.slots.every(isReady)));
    const missing = tool.writes || isPicked ? [next ?? open[0]].filter((slot) => slot !== undefined) : open;
    for (const slot of open) if (!slot.required && !missing.includes(slot)) known[slot.name] ??= null;
    return { action: "ask", tool: tool.name, missing: missing.map(({ name }) => name), arguments: known };
  }
  const [slot, records] =
    [...values].find(([{ kind, list }, value]) => kind === "identifier" && !list && Array.isArray(value)) ?? [];
  const [first = known, ...more] =
    slot && Array.isArray(records) && !tool.acts ? records.map((record) => ({ ...known, [slot.name]: record })) : [];
  return {
    action: "call",
    tool: tool.name,
    arguments: first,
    ...(more.length > 0 && { more }),
    clear: false,
    certain: false,
  };
}
