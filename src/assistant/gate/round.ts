import { canonical } from "../../protocol/json.js";
import type { Move } from "../proposer.js";
import type { TurnView } from "../turn-view.js";
import { judgeCall, type Verdict } from "./call.js";

const MOST_READS = 10;

/**
 * A verdict for each call of a move, in its order. A round is up to ten reads, or one write. Where a move has both, the
 * reads go first, since the write may depend on them. Asking for approval takes no round.
 */
export function judgeRound(view: TurnView, { by, calls }: Move & { action: "call" }): Verdict[] {
  const made = new Set(
    view.entries.flatMap((entry) =>
      entry.role === "tool" && entry.call ? canonical([entry.call.tool, entry.call.arguments]) : [],
    ),
  );
  const verdicts = calls.map((call): Verdict => {
    const verdict = judgeCall(view, by, call);
    if (!("tool" in verdict)) return verdict;
    const key = canonical([verdict.tool.name, verdict.arguments]);
    if (made.has(key)) return stopped(verdict, "This call was just made. Answer from its result.");
    made.add(key);
    return verdict;
  });

  const passed = verdicts.filter((verdict) => "tool" in verdict);
  const reads = passed.filter(({ action, tool }) => action === "send" && tool.effect === "read");
  const chosen = reads.length > 0 && view.roundsLeft > 0 ? reads.slice(0, MOST_READS) : passed.slice(0, 1);
  return verdicts.map((verdict) => {
    if (!("tool" in verdict)) return verdict;
    if (view.roundsLeft === 0 && (verdict.action === "send" || reads.length > 0)) {
      const problem = "No more calls can be made for this message. Say what you found.";
      return { ...stopped(verdict, problem), undone: verdict.tool };
    }
    if (chosen.includes(verdict)) return verdict;
    const rule = reads.includes(verdict) ? `At most ${MOST_READS} reads go together.` : "A change is made alone.";
    return { ...stopped(verdict, `${rule} Make this call again.`), undone: verdict.tool };
  });
}

function stopped({ call, traced }: Verdict, problem: string): Verdict & { action: "stop" } {
  return { action: "stop", call, traced, problem };
}
