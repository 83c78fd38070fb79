import { knownTimeZone } from "../../call/time-zone.js";
import type { Survey } from "../../call/toolbox-interface.js";
import type { Model, PromptMessage } from "../../models/model.js";
import { type AssistantEntry, HISTORY_VERSION, type History, type HistoryEntry } from "../../protocol/history.js";
import type { Trace, TraceStep } from "../../protocol/trace.js";
import type { ReplyInput, Turn, TurnCall, TurnContext } from "../assistant-interface.js";
import { checkHistory } from "../history/check.js";
import { languageIn, standingRequest } from "../history/read.js";
import { type Phrases, phrasesFor } from "../phrases/index.js";
import { Output } from "../reply/output.js";
import { screenAt } from "../screens.js";
import type { Setup } from "../setup.js";

export const MOST_CALLS = 3;

/** What a reply leaves behind besides its words. */
export interface Outcome extends Omit<AssistantEntry, "role" | "content" | "version"> {
  handoff?: Turn["handoff"];
}

/** One turn, as its stages see and change it. */
export interface TurnState {
  readonly setup: Setup;
  readonly input: ReplyInput;
  readonly history: History;
  readonly context: TurnContext & { language: string };
  readonly now: Date;
  readonly survey: Survey;
  readonly output: Output;
  readonly trace: Trace;
  readonly calls: TurnCall[];
  /** What this turn adds to the history. */
  readonly entries: HistoryEntry[];
  /** This turn's rounds as the model sees them: results, and also refusals, which history does not keep. */
  readonly rounds: PromptMessage[];
  /** Aborted by the caller, or when the turn's time is up. */
  readonly signal: AbortSignal;
  readonly stop: AbortController;
  phrases: Phrases;
  /** Absent once the built-in engine has taken over. */
  model: Model | undefined;
  /** The message to answer. Empty when a button was pressed. */
  text: string;
  /** The conversation before that message. */
  earlier: History;
  /** What the assistant was waiting for, and the visitor's plain yes or no to it. */
  standing: AssistantEntry | undefined;
  answer?: "yes" | "no";
  outcome: Outcome;
  /** Calls and events so far. */
  used: number;
  /** The model may only write from here on. */
  wordsOnly?: boolean;
  corrected?: boolean;
  translated?: boolean;
  /** A call was claimed, so the turn must be returned whatever happens next. */
  claimed?: boolean;
  /** Something went into the reply that must not be served to another visitor. */
  unique?: boolean;
}

export function createState(setup: Setup, input: ReplyInput): TurnState {
  const history = input.history ?? [];
  checkHistory(history);
  const { toolbox, screens } = setup;
  const given = input.context ?? {};
  const now = given.now ?? new Date(toolbox.runtime.now());
  const language = given.language || (languageIn(history) ?? toolbox.languages[0] ?? "en");
  const screen = given.screen ?? (given.url ? screenAt(screens, given.url)?.name : undefined);
  const context = { ...given, now, language, screen, timeZone: given.timeZone && knownTimeZone(given.timeZone) };
  const survey = toolbox.survey(context);
  const trace: Trace = {
    language,
    ...(screen && { screen }),
    bound: [],
    withheld: survey.withheld.map(({ tool, reason }) => ({ tool: tool.name, reason })),
    passages: [],
    steps: [],
    calls: [],
    problems: [],
    usage: { requests: 0, inputTokens: 0, outputTokens: 0 },
    timings: { totalMs: 0, modelMs: 0 },
  };
  const stop = new AbortController();
  return {
    setup: input.approvals ? { ...setup, approvals: input.approvals } : setup,
    input,
    history,
    context,
    now,
    survey,
    output: new Output(trace, input.onEvent),
    trace,
    calls: [],
    entries: [],
    rounds: [],
    signal: stop.signal,
    stop,
    phrases: phrasesFor([language, ...toolbox.languages]),
    model: input.engineOnly ? undefined : setup.model,
    text: input.text?.toWellFormed() ?? "",
    earlier: history,
    standing: standingRequest(history),
    outcome: {},
    used: 0,
  };
}

export function addEntry(turn: TurnState, entry: HistoryEntry): void {
  turn.entries.push({ ...entry, version: HISTORY_VERSION });
}

export function note(turn: TurnState, step: TraceStep): TraceStep {
  turn.trace.steps.push(step);
  return step;
}

/** Leaves the rest of the turn to the built-in engine. */
export function fallBack(turn: TurnState, reason: string): void {
  turn.model = undefined;
  turn.trace.fallback = reason;
}

export function closeTurn(turn: TurnState): Turn {
  const { output, trace, calls } = turn;
  const { handoff, ...kept } = turn.outcome;
  const { card, citations, approval, needsVerification } = kept;
  output.say("");
  if (output.text) addEntry(turn, { role: "assistant", content: output.text, ...kept });
  if (handoff === "requested") addEntry(turn, { role: "handoff", state: "requested", at: turn.now.toISOString() });
  trace.timings.totalMs = output.elapsedMs;
  return {
    text: output.text,
    ...(card && { card }),
    ...(citations && { citations }),
    calls,
    ...(approval && {
      confirmation: { id: approval.id, tool: approval.tool, arguments: structuredClone(approval.arguments) },
    }),
    ...(needsVerification && { needsVerification }),
    ...(handoff && { handoff }),
    trace,
    history: turn.history.concat(turn.entries),
  };
}
