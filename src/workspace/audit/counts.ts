import type { Database } from "../../store/database.js";
import type { Tables } from "../../store/tables/index.js";
import { CHANGE, type NewRow } from "./rows.js";

export type Count = Tables["call_counts"];

export const STEP_MS = { hour: 3_600_000, day: 86_400_000 };
export const ALL_TOOLS = "";
/** The band of calls that were refused before they left, whose durations say nothing about the API. */
export const UNSENT = -1;

const SENT_WITHOUT_STATUS = ["timeout", "unreachable", "outcome_unknown"];
/** Each band is this much wider than the last, so its middle is within 7% of all that it holds. */
const GROWTH = 1.14;
export const COUNT_KEY = ["workspace_id", "step", "tool", "start", "code", "band"] as const;

export function startOf(step: Count["step"], time: number): number {
  return time - (time % STEP_MS[step]);
}

export function middleOf(band: number): number {
  return Math.round(GROWTH ** band);
}

function bandOf({ status, code, duration_ms }: NewRow): number {
  if (code && !status && !SENT_WITHOUT_STATUS.includes(code)) return UNSENT;
  return Math.round(Math.log(duration_ms || 1) / Math.log(GROWTH));
}

/** Adds calls to the counts of their hour and their day, for their tool and for all tools. */
export async function countCalls(db: Database, rows: NewRow[]): Promise<void> {
  const calls = rows.filter(({ kind }) => kind !== CHANGE).map(countOf);
  const counts = added(added(calls).flatMap(everywhere));
  if (counts.length === 0) return;
  await db
    .insertInto("call_counts")
    .values(counts)
    .onConflict((conflict) =>
      conflict
        .columns(COUNT_KEY)
        .doUpdateSet((row) => ({ calls: row("call_counts.calls", "+", row.ref("excluded.calls")) })),
    )
    .execute();
}

function countOf(row: NewRow): Count {
  const { workspace_id, time, tool, code } = row;
  return {
    workspace_id,
    step: "hour",
    tool: code === "unknown_tool" ? ALL_TOOLS : (tool ?? ALL_TOOLS),
    start: startOf("hour", time),
    code: code ?? "",
    band: bandOf(row),
    calls: 1,
  };
}

function everywhere(count: Count): Count[] {
  return [...new Set([count.tool, ALL_TOOLS])].flatMap((tool): Count[] => [
    { ...count, tool },
    { ...count, tool, step: "day", start: startOf("day", count.start) },
  ]);
}

/** In the order of their keys, so that two servers lock the same rows in the same order. */
function added(counts: Count[]): Count[] {
  const sums = new Map<string, Count>();
  for (const count of counts) {
    const key = `${count.workspace_id} ${count.step} ${count.tool} ${count.start} ${count.code} ${count.band}`;
    const sum = sums.get(key);
    if (sum) sum.calls += count.calls;
    else sums.set(key, count);
  }
  return [...sums].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, sum]) => sum);
}
