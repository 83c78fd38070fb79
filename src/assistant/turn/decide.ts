import type { DecideInput, Decision } from "../assistant-interface.js";
import type { Setup } from "../setup.js";
import { bind } from "./bind.js";
import { isWithTeam } from "./handoff.js";
import type { OpenTurn } from "./log.js";
import { TurnLoop } from "./loop.js";
import { withTurn } from "./open.js";
import { messagesToAnswer } from "./unanswered.js";

/** A dry run of a turn's first move. It waits for every vector, so that the same input gives the same decision. */
export async function decide(setup: Setup, input: DecideInput): Promise<Decision> {
  const { text, history, context, signal, engineOnly } = input ?? {};
  await setup.ready();
  return withTurn(setup, { text, history, context, signal, engineOnly }, dryRun);
}

async function dryRun(turn: OpenTurn): Promise<Decision> {
  const { waiting, answer, log } = turn;
  const loop = new TurnLoop(turn, await bind(turn, messagesToAnswer(turn)), { isDryRun: true });
  if (
    isWithTeam(turn) ||
    (waiting.for === "approval" && (answer === "no" || answer === "repeat" || answer === "unclear"))
  )
    return { action: "none", bound: log.trace.bound };
  if (waiting.for === "approval" && answer === "yes") {
    const { tool, arguments: args } = waiting.approval;
    return { action: "call", tool, arguments: args, certain: false, bound: log.trace.bound };
  }
  const step = await loop.next();
  const { bound, engine } = log.trace;
  const verdict = step.action === "round" ? step.verdicts.find(({ action }) => action === "send") : step;
  if (verdict && (verdict.action === "approve" || (verdict.action === "send" && !verdict.barred))) {
    const certain = log.trace.steps.at(-1)?.by === "engine" && engine?.certain === true;
    return { action: "call", tool: verdict.tool.name, arguments: verdict.arguments, certain, bound };
  }
  if ("question" in step && step.question) {
    const { tool, missing } = step.question;
    return { action: "ask", ...(tool && { tool }), missing, bound };
  }
  return { action: "none", ...(step.action === "verify" && { needsVerification: true }), bound };
}
