import { addEntry, note, type TurnState } from "./turn/state.js";

export function handOver(turn: TurnState): void {
  if (!turn.setup.handoff) {
    turn.output.say(turn.phrases.nobodyThere);
    return;
  }
  turn.outcome.handoff = "requested";
  turn.output.say(turn.phrases.personCalled);
  turn.output.emit({ type: "handoff" });
}

/** `silent` while a person has the conversation or may still come, and `lapsed` once the wait for one is over. */
export function handoffState({ history, setup, now }: TurnState): "silent" | "lapsed" | undefined {
  const last = history.findLast(({ role }) => role === "handoff" || role === "member");
  if (!last || (last.role === "handoff" && last.state === "ended")) return undefined;
  if (last.role !== "handoff" || last.state === "taken") return "silent";
  return now.getTime() - Date.parse(last.at) < (setup.handoff?.waitMs ?? 0) ? "silent" : "lapsed";
}

export function endWait(turn: TurnState): void {
  note(turn, { by: "code", action: "answer", reason: "Nobody took the conversation within the wait." });
  addEntry(turn, { role: "handoff", state: "ended", at: turn.now.toISOString() });
  turn.output.say(turn.phrases.nobodyCame);
}

/** Not when the turn already waits for another answer, or a yes would be ambiguous. */
export function offerTicket({ setup, survey, outcome, output, phrases }: TurnState): void {
  const waits = outcome.approval || outcome.asked || outcome.needsVerification || outcome.handoff || outcome.offer;
  if (waits || !survey.offered.some(({ name }) => name === setup.handoff?.ticketTool)) return;
  outcome.offer = "ticket";
  output.say(phrases.offerTicket);
}
