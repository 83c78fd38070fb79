import { isDeepStrictEqual } from "node:util";
import type { Card } from "../../protocol/card.js";
import {
  type AssistantEntry,
  HISTORY_VERSION,
  type History,
  type HistoryEntry,
  type OfferedChoice,
} from "../../protocol/history.js";
import type { FailureCode } from "../../protocol/result.js";
import type { RuleVerdict } from "../../protocol/rules.js";
import type { TeamRequest } from "../../protocol/team-request.js";
import type { Trace, TraceStep } from "../../protocol/trace.js";
import type { Citation, Confirmation } from "../../protocol/turn-event.js";
import type { Turn, TurnCall } from "../assistant-interface.js";
import { fitToShow, numberedList } from "../choices.js";
import type { QuietCall, TurnFacts } from "../turn-view.js";
import { Output } from "./output.js";

/** What a reply asks the visitor for. */
type Request = Pick<AssistantEntry, "approval" | "asked" | "offer" | "needsVerification" | "wasAnonymous"> &
  Pick<Turn, "handoff">;

/** A turn that is under way: what was known at its start, and the log of what it has done. */
export interface OpenTurn extends TurnFacts {
  readonly log: TurnLog;
}

/** What a turn has said, called and decided so far. It is the only part of a turn that changes, and it only grows. */
export class TurnLog {
  readonly output: Output;
  readonly trace: Trace;
  readonly #facts: TurnFacts;
  readonly #entries: HistoryEntry[] = [];
  readonly #calls: TurnCall[] = [];
  readonly #looks: QuietCall[] = [];
  /** Calls whose results the visitor is to hear, and has not yet heard in words. */
  #untold: TurnCall[] = [];
  #reply: Pick<AssistantEntry, "card" | "citations" | "shows" | "slots" | "needsVerification"> = {};
  #request: Request | undefined;
  #choices: OfferedChoice[] = [];
  #teamRequest: TeamRequest | undefined;
  #hasWritten = false;
  #isShareable = true;

  constructor(facts: TurnFacts) {
    const { context, survey, input } = facts;
    this.#facts = facts;
    this.trace = {
      language: context.language,
      ...(context.screen && { screen: context.screen }),
      bound: [],
      withheld: survey.withheld.map(({ tool, reason }) => ({ tool: tool.name, reason })),
      passages: [],
      steps: [],
      calls: [],
      problems: [],
      usage: { requests: 0, inputTokens: 0, outputTokens: 0 },
      timings: { totalMs: 0, modelMs: 0 },
    };
    this.output = new Output(this.trace, input.onEvent);
  }

  /** What this turn adds to the history. */
  get entries(): History {
    return this.#entries;
  }

  get calls(): readonly TurnCall[] {
    return this.#calls;
  }

  get looks(): readonly QuietCall[] {
    return this.#looks;
  }

  /** The ids of the looks that the reply shows. */
  get shows(): string[] {
    return this.#reply.shows ?? [];
  }

  /** Whether the reply waits for something, so that a second question would make a yes ambiguous. */
  get waits(): boolean {
    return this.#request !== undefined;
  }

  /** The call that this turn puts before the team. There is at most one. */
  get teamRequest(): TeamRequest | undefined {
    return this.#teamRequest;
  }

  /** A write has left, so the turn must be returned whatever happens next. */
  get hasWritten(): boolean {
    return this.#hasWritten;
  }

  /** Whether another visitor may be given the same reply. */
  get isShareable(): boolean {
    const wasWithdrawn = this.output.events.some(({ type }) => type === "text_withdrawn");
    return this.#isShareable && !this.waits && this.#choices.length === 0 && !this.trace.fallback && !wasWithdrawn;
  }

  /** Whether the last call so far ended with this code. */
  endedAs(code: FailureCode): boolean {
    const result = this.#calls.at(-1)?.result;
    return result?.ok === false && result.code === code;
  }

  addEntry(entry: HistoryEntry): void {
    this.#entries.push({ ...entry, version: HISTORY_VERSION });
  }

  /** `quietId` is the id of a call with which the engine only looked. */
  addCall(call: TurnCall, rules?: RuleVerdict[], quietId?: string): void {
    const { tool, result } = call;
    const { status, durationMs } = result;
    this.#calls.push(quietId ? { ...call, quiet: true } : call);
    if (quietId) this.#looks.push({ ...call, id: quietId });
    else this.#untold.push(call);
    this.trace.calls.push({
      tool,
      ...(status && { status }),
      durationMs,
      ...(!result.ok && { code: result.code, detail: result.detail }),
      ...(rules?.length && { rules }),
    });
  }

  /** Makes a look a part of the reply. Only its id is known when the reply comes from the cache. */
  show(id: string): void {
    this.#reply.shows = [...this.shows, id];
    const look = this.#looks.find((one) => one.id === id);
    if (!look) return;
    this.#untold.push(look);
    delete this.#calls.find(({ result }) => result === look.result)?.quiet;
  }

  takeUntold(): TurnCall[] {
    return this.#untold.splice(0);
  }

  note(step: TraceStep): void {
    this.trace.steps.push(step);
  }

  showCard(card: Card): void {
    if (isDeepStrictEqual(card, this.#reply.card)) return;
    this.#reply.card = card;
    this.output.emit({ type: "card", card });
  }

  cite(citations: Citation[]): void {
    if (citations.length === 0) return;
    this.#reply.citations = citations;
    this.output.emit({ type: "citations", citations });
  }

  /** Adds to what the visitor can pick. The choices are shown at the end of the reply. */
  offer(choices: OfferedChoice[]): void {
    this.#choices.push(...choices);
  }

  waitFor(request: Request): void {
    const { approval, needsVerification, handoff } = request;
    this.#request = request;
    if (approval) this.output.emit({ type: "confirmation", confirmation: confirmationOf(approval) });
    if (needsVerification) this.output.emit({ type: "verification_needed" });
    if (handoff === "requested") this.output.emit({ type: "handoff" });
  }

  askTeam(request: TeamRequest): void {
    this.#teamRequest = request;
  }

  /** Ends the wait that the turn started with, where no message of the visitor's ends it. */
  endWait(): void {
    this.#reply.needsVerification = false;
  }

  keepSlots(slots: string[]): void {
    this.#reply.slots = slots;
  }

  markWritten(): void {
    this.#hasWritten = true;
  }

  markUnshareable(): void {
    this.#isShareable = false;
  }

  close(): Turn {
    const { output, trace } = this;
    const { history, context, input } = this.#facts;
    const unprompted = !(input.text || input.confirm || input.resume) && { unprompted: true as const };
    const { handoff, ...request } = this.#request ?? {};
    const { card, citations } = this.#reply;
    const { asked, offer } = request;
    output.say("");
    const offered = request.approval || request.needsVerification || handoff ? undefined : this.#showChoices();
    if (output.text)
      this.addEntry({ role: "assistant", content: output.text, ...this.#reply, ...request, ...offered, ...unprompted });
    if (handoff === "requested") this.addEntry({ role: "handoff", state: "requested", at: context.now.toISOString() });
    trace.timings.totalMs = output.elapsedMs;
    return {
      text: output.text,
      ...(card && { card }),
      ...(citations && { citations }),
      calls: this.#calls,
      ...(offered && { choices: offered.choices.map(({ label }) => ({ label })) }),
      ...(asked && { asked: structuredClone(asked) }),
      ...(offer && { offer }),
      ...(request.approval && { confirmation: confirmationOf(request.approval) }),
      ...(this.#teamRequest && { teamRequest: this.#teamRequest }),
      ...(request.needsVerification && { needsVerification: true }),
      ...(handoff && { handoff }),
      trace,
      history: history.concat(this.#entries),
    };
  }

  #showChoices(): (Pick<AssistantEntry, "numbered"> & { choices: OfferedChoice[] }) | undefined {
    const { input, context } = this.#facts;
    const choices = fitToShow(this.#choices, context.language);
    if (choices.length === 0 || !this.output.text) return undefined;
    const numbered = !input.drawsChoices;
    if (numbered) this.output.say(numberedList(choices));
    this.output.emit({ type: "choices", choices: choices.map(({ label }) => ({ label })) });
    return { choices, ...(numbered && { numbered }) };
  }
}

function confirmationOf({ id, tool, arguments: args }: Confirmation): Confirmation {
  return { id, tool, arguments: structuredClone(args) };
}
