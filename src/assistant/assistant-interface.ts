import type { CallContext } from "../call/context.js";
import type { Card } from "../protocol/card.js";
import type { AssistantEntry, History, HistoryEntry, Question } from "../protocol/history.js";
import type { JsonObject } from "../protocol/json.js";
import type { CallResult, PendingJob } from "../protocol/result.js";
import type { TeamDecision, TeamRequest } from "../protocol/team-request.js";
import type { Trace } from "../protocol/trace.js";
import type { Choice, Citation, Confirmation, TurnEvent } from "../protocol/turn-event.js";
import type { Approvals, Claim } from "./options.js";

export interface TurnContext extends CallContext {
  /** Dates approvals, and is what "tomorrow" is counted from. */
  now?: Date;
  /** The page that the visitor is on. It picks the screen when `screen` is left out. */
  url?: string;
}

export interface DecideInput {
  text: string;
  history?: History;
  context?: TurnContext;
  signal?: AbortSignal;
  /** Leaves the model out of this turn, as when a token budget is spent. */
  engineOnly?: boolean;
}

/** One of `text`, `confirm`, `resume` and `team` is needed. */
export interface ReplyInput extends Partial<DecideInput> {
  confirm?: { id: string; approved: boolean };
  /** Goes on with no new message: answers the one that waited for verification, or ends a wait for a person. */
  resume?: boolean;
  /** Carries out the team's decision on a `teamRequest`, with no model. What the conversation waits for stays as it is. */
  team?: TeamDecision;
  /** The caller puts each `teamRequest` before its team, and comes back with `team`. */
  hasTeam?: boolean;
  /** Where a channel knows it (email): the confirmation that `text` replies to, or `null` for none. */
  inReplyTo?: string | null;
  /** The owner is reading, so the built-in engine may show a result that has no card and no `response_fields`. */
  showRawResults?: boolean;
  /** The caller draws or speaks `choices` itself, with no numbers. By default, the text ends with a numbered list of them. */
  drawsChoices?: boolean;
  /** Where this turn's approvals are stored, in place of the assistant's own. */
  approvals?: Approvals;
  onEvent?: (event: TurnEvent) => void;
  /** Awaited as soon as a job's id arrives. Whoever takes it owes the visitor a `followUp`. */
  onJob?: (job: StartedJob) => void | Promise<void>;
}

export interface TurnCall {
  tool: string;
  arguments: JsonObject;
  /** A write's `Idempotency-Key`. */
  key?: string;
  /** The built-in engine only looked, and the reply does not show the result. */
  quiet?: true;
  result: CallResult;
}

export interface StartedJob extends Omit<TurnCall, "result"> {
  pending: PendingJob;
}

export interface Turn {
  /** The `text` events, joined. Empty while a person has the conversation. */
  text: string;
  card?: Card;
  citations?: Citation[];
  calls: TurnCall[];
  /** What the visitor can pick next. A turn with a `confirmation` has none. */
  choices?: Choice[];
  /** The values, or the choice of tool, that the reply asks for. */
  asked?: Question;
  /** What a plain yes would accept. */
  offer?: AssistantEntry["offer"];
  confirmation?: Confirmation;
  /** A call that now waits for the team. It holds values that the visitor must not see. */
  teamRequest?: TeamRequest;
  needsVerification?: true;
  /** `requested` in the turn that asks for a person, and `silent` until the conversation is handed back. */
  handoff?: "requested" | "silent";
  trace: Trace;
  /** The history that was given, then this turn's entries. */
  history: HistoryEntry[];
}

export type Decision = { bound: string[] } & (
  | { action: "call"; tool: string; arguments: JsonObject; certain: boolean }
  | { action: "ask"; tool?: string; missing: string[] }
  | { action: "none"; needsVerification?: true }
);

/** A result that came after its turn. A job that is still `pending` is reported as not finished. */
export interface FollowUpInput
  extends TurnCall,
    Pick<ReplyInput, "history" | "context" | "showRawResults" | "hasTeam"> {
  /** For a `teamRequest`: the claim that the call was made under. By default, `key` and the tool's present revision. */
  claim?: Pick<Claim, "id" | "revision">;
}

export interface FollowUp {
  text: string;
  card?: Card;
  teamRequest?: TeamRequest;
  events: TurnEvent[];
  /** To append to the history. */
  entries: HistoryEntry[];
}

export interface Assistant {
  /** Rejects for bad input, and when `signal` aborts, unless a write has left: its result is always returned. */
  reply(input: ReplyInput): Promise<Turn>;
  /** A dry run of bind, select and gate. It waits for `ready()` and calls no tool. */
  decide(input: DecideInput): Promise<Decision>;
  followUp(input: FollowUpInput): FollowUp;
  /** Resolves when tools and passages are embedded, or cannot be. `reply` does not wait for it. */
  ready(): Promise<void>;
  /** Closes the embedder, unless it was passed in. The toolbox stays open. */
  close(): Promise<void>;
}
