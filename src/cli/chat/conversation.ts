import type { Assistant, FollowUp, ReplyInput, Turn, TurnCall } from "../../assistant/assistant-interface.js";
import { awaitJob } from "../../call/await-job.js";
import type { CallContext } from "../../call/context.js";
import type { Toolbox } from "../../call/toolbox-interface.js";
import type { History } from "../../protocol/history.js";

export interface Conversation {
  /** Whether the last turn asked for approval. */
  readonly awaitsApproval: boolean;
  /** The labels that the last turn offered. */
  readonly choices: string[];
  say(text: string, options: Pick<ReplyInput, "onEvent" | "signal">): Promise<Turn>;
  /** Follows up each job that a turn left running. Jobs that `signal` stops give nothing. */
  followUps(turn: Turn, signal?: AbortSignal): Promise<FollowUp | undefined>[];
}

const SHORT_ANSWERS = new Map([
  ["y", true],
  ["n", false],
]);

/** Keeps the history between turns. With `drawsChoices`, the caller shows choices with their numbers, and not the text. */
export function startConversation(
  assistant: Assistant,
  toolbox: Toolbox,
  context: CallContext,
  drawsChoices: boolean,
): Conversation {
  let history: History = [];
  let confirmationId: string | undefined;
  let choices: string[] = [];
  let running: Promise<void> | undefined;

  async function followUp(call: TurnCall, signal?: AbortSignal): Promise<FollowUp | undefined> {
    const result = await awaitJob(toolbox, call.result, context, { signal });
    // A turn ends by replacing the history, which would lose what was added in the meantime.
    while (running) await running;
    if (signal?.aborted) return undefined;
    const late = assistant.followUp({ ...call, result, history, context, showRawResults: true });
    history = [...history, ...late.entries];
    return late;
  }

  return {
    get awaitsApproval(): boolean {
      return confirmationId !== undefined;
    },
    get choices(): string[] {
      return choices;
    },
    say(typed, options): Promise<Turn> {
      // A label that is a number comes before the position.
      const text = choices.includes(typed) ? typed : (choices.find((_, index) => typed === `${index + 1}`) ?? typed);
      // At a prompt, y and n are the buttons.
      const approved = SHORT_ANSWERS.get(text.toLowerCase());
      const message =
        confirmationId && approved !== undefined ? { confirm: { id: confirmationId, approved } } : { text };
      const input = { ...message, ...options, history, context, drawsChoices, showRawResults: true, onJob: () => {} };
      const turn = assistant.reply(input).then((ended) => {
        history = ended.history;
        confirmationId = ended.confirmation?.id;
        choices = ended.choices?.map(({ label }) => label) ?? [];
        return ended;
      });
      const settle = (): void => {
        running = undefined;
      };
      running = turn.then(settle, settle);
      return turn;
    },
    followUps: ({ calls }, signal) =>
      calls.filter(({ result }) => result.ok && result.pending).map((call) => followUp(call, signal)),
  };
}
