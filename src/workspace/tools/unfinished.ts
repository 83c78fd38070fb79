// A dry run of a draft whose rules are half built. The owner needs the lookups' data to finish them.
import type { TestResult } from "../../api/tools.js";
import { Failure } from "../../call/failure.js";
import { fail } from "../../call/outcome.js";
import { isObject } from "../../protocol/json.js";
import type { RuleReport } from "../../protocol/rules.js";
import type { Fields } from "../../tool/credential-places.js";
import type { Issue } from "../../tool/invalid-tool.js";
import type { Tool } from "../../tool/tool.js";
import { Problem } from "../problem.js";

/** An issue, and the keys that lead to the part of the draft which holds it. */
export interface Mistake extends Issue {
  part: string[];
}

/** The parts that a dry run can do without, and what takes their place. A stand-in keeps the others' numbers. */
const PARTS: [path: RegExp, standIn: unknown][] = [
  [/^rules\.\d+/, { require: "true" }],
  [/^confirm_details\.\d+/, { label: "-", value: "null" }],
  [/^parameters\.(?:\d+|properties\.[^.]+)\.value$/, "null"],
  [/^lookups\.[^.]+/, undefined],
  [/^translations\b/, undefined],
];

/** Checks a draft without the parts that have a mistake. Throws what `check` first said if another part has one. */
export function checkUnfinished(written: Fields, check: (draft: Fields) => Tool): { tool: Tool; mistakes: Mistake[] } {
  const mistakes = new Map<string, Mistake>();
  let draft = written;
  let first: Problem | undefined;
  // Leaving a lookup out breaks the parts that read it, so this can take several rounds.
  for (;;) {
    try {
      return { tool: check(draft), mistakes: [...mistakes.values()] };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      first ??= error;
      const before = mistakes.size;
      for (const issue of error.issues) {
        const [pattern, standIn] = PARTS.find(([pattern]) => pattern.test(issue.path)) ?? [];
        const path = pattern?.exec(issue.path)?.[0];
        if (!path) throw first;
        if (mistakes.has(path)) continue;
        const part = path.split(".");
        mistakes.set(path, { ...issue, part });
        draft = replaced(draft, part, standIn) as Fields;
      }
      if (mistakes.size === before) throw first;
    }
  }
}

function replaced(value: unknown, [key, ...rest]: string[], standIn: unknown): unknown {
  if (key === undefined) return standIn;
  if (Array.isArray(value)) return value.with(Number(key), replaced(value[Number(key)], rest, standIn));
  const entries = Object.entries(isObject(value) ? value : {});
  return Object.fromEntries(
    entries
      .map(([name, inner]) => [name, name === key ? replaced(inner, rest, standIn) : inner])
      .filter(([, inner]) => inner !== undefined),
  );
}

/** Puts the parts that were left out in the report. Such a run never passes, since the draft could not be saved. */
export function withMistakes(result: TestResult, written: Fields, mistakes: Mistake[]): TestResult {
  const [first] = mistakes;
  if (!first) return result;
  const report: RuleReport = structuredClone(result.report) ?? { lookups: [], values: {}, rules: [] };
  for (const { part, message } of mistakes) {
    const [field = "", key = ""] = part;
    const { tool, require } = Object(Object(written[field])[key]) as Fields;
    const problem = `It has a mistake, and was not tried. ${message}`;
    if (field === "lookups") report.lookups.push({ name: key, tool: textOf(tool), problem });
    if (field === "rules" && result.report)
      report.rules[Number(key)] = { require: textOf(require), verdict: "undecided", values: {}, problem };
  }
  if (!result.ok && result.code !== "needs_team" && result.code !== "rule_undecided") return { ...result, report };
  const failure = new Failure("rule_undecided", `${first.path}: ${first.message}`);
  const { durationMs, exchanges } = result;
  return {
    ...fail(failure, { secrets: [], accepted: false, startedAt: 0 }),
    durationMs,
    dry_run: true,
    exchanges,
    report,
  };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
