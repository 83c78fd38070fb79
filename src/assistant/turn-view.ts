import type { Survey } from "../call/toolbox-interface.js";
import type { Proposal } from "../engine/index.js";
import type { PromptMessage } from "../models/model.js";
import type { History, OfferedChoice } from "../protocol/history.js";
import type { Waiting } from "../protocol/waiting.js";
import type { ToolProfile } from "../tool/profile.js";
import type { ReplyInput, TurnCall, TurnContext } from "./assistant-interface.js";
import type { Passage } from "./knowledge/index.js";
import type { Screen } from "./options.js";
import type { Phrases } from "./phrases/index.js";
import type { Answer } from "./phrases/plain-answer.js";
import type { Setup } from "./setup.js";

/** What is known when a turn starts. None of it changes. */
export interface TurnFacts {
  readonly setup: Setup;
  readonly input: ReplyInput;
  readonly history: History;
  /** What the conversation was waiting for before this turn. */
  readonly waiting: Waiting;
  readonly context: TurnContext & { language: string; now: Date };
  readonly screen?: Screen;
  /** The values in the page's address, such as `id` in `/orders/:id`. */
  readonly route: Record<string, string>;
  readonly survey: Survey;
  readonly phrases: Phrases;
  /** How the message answers the approval, the offer or the verification that was open, if it does. */
  readonly answer?: Answer;
  /** The choice of the last reply that the message picks. */
  readonly picked?: OfferedChoice;
  /** Aborted by the caller, or when the turn's time is up. */
  readonly signal: AbortSignal;
}

/** The tools, passages and messages that a turn works with. */
export interface Binding {
  /** The messages to answer, joined. Empty after an approval. */
  readonly text: string;
  /** The first of them has waited, and the visitor has written more since. */
  readonly isLate: boolean;
  /** Every tool and event that the visitor may use. */
  readonly usable: ToolProfile[];
  /** Those that the model is offered. They keep the order of their definitions, so that the prompt changes little. */
  readonly bound: ToolProfile[];
  /** Tools that the visitor could use once verified. No model sees them. */
  readonly hidden: ToolProfile[];
  /** The conversation up to the first round, without the results of hidden tools. */
  readonly conversation: History;
  readonly passages: Passage[];
  /** The built-in engine's reading of the messages. */
  readonly proposal?: Proposal;
  /** Its readings of the earlier ones among several messages, the latest first. */
  readonly replaced: Proposal[];
  /** Its readings of each question, if one message asks several. They cost a vector each, so they are made on demand. */
  questions(): Promise<Proposal[]>;
}

/** A call with which the engine only looked. */
export type QuietCall = TurnCall & { id: string };

/** A message for the prompt. A `note` is the application's own word on a call, which must not be marked as data. */
export type DraftMessage = PromptMessage & { at?: string; note?: string };

/** A turn as a proposer and the gate see it. They only read it. */
export interface TurnView extends TurnFacts, Binding {
  /** All that this turn has added to the history, also an approved call. */
  readonly entries: History;
  /** The calls of the loop so far, with their results. */
  readonly results: History;
  /** What the model has written and been told in this turn. Unlike `results`, it holds what was stopped. */
  readonly exchange: readonly DraftMessage[];
  readonly roundsLeft: number;
  /** The engine has the turn to itself, and may look at data before it answers. */
  readonly mayLook: boolean;
  /** Calls have been made for a model to answer from. */
  readonly hadModel: boolean;
  readonly looks: readonly QuietCall[];
  /** The model may only write from here on. */
  readonly wordsOnly: boolean;
  /** A write has left in this turn. */
  readonly hasWritten: boolean;
}

/** Below this the engine's choice of tool is a guess. */
export const GOOD_FIT = 0.6;

/** The tool that the engine takes the message to be about. */
export function wantedTool(proposal: Proposal | undefined): string | undefined {
  return proposal?.action === "ask" || proposal?.action === "call" ? proposal.tool : undefined;
}

/** Whether that tool is for verified visitors only, and this visitor is not one. */
export function wantsHiddenTool({ proposal, hidden }: Binding): boolean {
  return hidden.some(({ name }) => name === wantedTool(proposal));
}

/** Whether the model may have read words that came from neither the visitor nor the owner. */
export function holdsData({ passages, conversation, results, route }: TurnView): boolean {
  const isData = (entry: History[number]): boolean =>
    entry.role === "tool" ||
    (entry.role === "assistant" && !!(entry.citations || entry.approval?.terms?.details.length));
  return passages.length + results.length + Object.keys(route).length > 0 || conversation.some(isData);
}

/** The owner's words to the model: the instructions, and the text of the visitor's screen. */
export function ownersText({ setup, screen }: TurnFacts): string {
  return screen?.text ? `${setup.instructions ?? ""}\n${screen.text}` : (setup.instructions ?? "");
}
