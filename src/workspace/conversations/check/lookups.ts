import type { Reply } from "../../../api/messages.js";
import { readFirstBy } from "../../../tool/read-first.js";
import type { ToolsByName } from "../../../tool/tool.js";

/**
 * A comment for the top of a check, which says what to add for the tools that were read first. A conversation keeps
 * nothing that a lookup fetched, so only the values that rules saw can be given.
 */
export function lookupNotice(replies: Reply[], mocked: string[], tools: ToolsByName): string {
  const used = replies.flatMap(({ calls = [], confirmation }) => [...calls, confirmation ?? []].flat());
  const sources = readFirstBy(
    used.map(({ tool }) => tool),
    tools,
  );
  if (sources.length === 0) return "";
  const traced = replies.flatMap(({ trace }) => [...(trace?.steps ?? []), ...(trace?.calls ?? [])]);
  const values = traced.flatMap(({ rules = [] }) => rules.flatMap((rule) => Object.entries(rule.values)));
  const seen = new Set(values.map(([name, value]) => `  ${name} = ${JSON.stringify(value)}`));
  const lines = [
    "Before you run this: what a lookup read is not kept with a conversation.",
    ...sources.map((name) =>
      mocked.includes(name)
        ? `${name} is also read by a lookup. Make sure that its mock is the record that the lookup needs.`
        : `Add under mocks what your API answers for this record: ${name}: { body: { … } }`,
    ),
    ...(seen.size > 0 ? ["The rules saw:", ...seen] : []),
  ];
  return lines.map((line) => `# ${line.replace(/[\p{Cc}\u2028\u2029]+/gu, " ")}\n`).join("");
}
