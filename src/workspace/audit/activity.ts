import type { Activity, ActivityQuery, CallStats } from "../../api/audit.js";
import { RULED_CODES } from "../../api/ruled-codes.js";
import type { Store } from "../../store/store.js";
import { ALL_TOOLS, type Count, middleOf, STEP_MS, startOf, UNSENT } from "./counts.js";

type Tally = Pick<Count, "code" | "band" | "calls">;

const RANGES = { "24h": ["hour", 24], "7d": ["hour", 168], "30d": ["day", 30], "90d": ["day", 90] } as const;
const STATS_DAYS = 7;

export async function readActivity(
  { db, now }: Store,
  workspace_id: string,
  { range, tool = ALL_TOOLS }: ActivityQuery,
): Promise<Activity> {
  const [step, length] = RANGES[range];
  const first = startOf(step, now()) - (length - 1) * STEP_MS[step];
  const counts = await db
    .selectFrom("call_counts")
    .select(["start", "code", "band", "calls"])
    .where((row) => row.and({ workspace_id, step, tool }))
    .where("start", ">=", first)
    .execute();
  const byStart = grouped(counts, ({ start }) => start);
  const series = Array.from({ length }, (_, index) => first + index * STEP_MS[step]).map((start) => ({
    start: new Date(start).toISOString(),
    ...statsOf(byStart.get(start)),
  }));
  return { step, total: statsOf(counts), series };
}

/** Gives the last week's figures for any of these tools. */
export async function readToolStats(
  { db, now }: Store,
  workspace_id: string,
  tools: string[],
): Promise<(tool: string) => CallStats> {
  const counts = await db
    .selectFrom("call_counts")
    .select(({ fn, cast }) => ["tool", "code", "band", cast<number>(fn.sum("calls"), "bigint").as("calls")])
    .where((row) => row.and({ workspace_id, step: "day" }))
    .where("tool", "in", tools.length > 0 ? tools : [ALL_TOOLS])
    .where("start", ">", now() - STATS_DAYS * STEP_MS.day)
    .groupBy(["tool", "code", "band"])
    .execute();
  const byTool = grouped(counts, ({ tool }) => tool);
  return (tool) => statsOf(byTool.get(tool));
}

function statsOf(tallies: Tally[] = []): CallStats {
  const failed = tallies.filter(({ code }) => code !== "");
  const byCode = Array.from(
    grouped(failed, ({ code }) => code),
    ([code, same]) => [code, total(same)],
  );
  const sent = tallies.filter(({ band }) => band !== UNSENT).sort((a, b) => a.band - b.band);
  const [calls, failures] = [total(tallies), total(failed)];
  return {
    calls,
    failures,
    error_rate: calls && total(failed.filter(({ code }) => !RULED_CODES.includes(code))) / calls,
    failures_by_code: Object.fromEntries(byCode),
    p50_ms: percentile(sent, 0.5),
    p95_ms: percentile(sent, 0.95),
  };
}

function percentile(quickestFirst: Tally[], share: number): number | null {
  let left = Math.ceil(total(quickestFirst) * share);
  for (const { band, calls } of quickestFirst) {
    left -= calls;
    if (left <= 0) return middleOf(band);
  }
  return null;
}

function total(tallies: Tally[]): number {
  return tallies.reduce((sum, { calls }) => sum + calls, 0);
}

function grouped<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
