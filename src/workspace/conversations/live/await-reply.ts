import type { DraftEvent, Reply } from "../../../protocol/api/messages.js";
import { notFound, Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { conversationTopic } from "../change.js";
import { findConversation } from "../conversation.js";
import { findTurn, replyOf } from "../turns/stored-turn.js";
import { DraftReader, type Piece } from "./draft.js";

/** For another server to notice that this turn's has died. */
const RECOVERY_MS = 30_000;
/** The feed can lose a message. */
const LOOK_AGAIN_MS = 2000;

/** Waits for a turn to be committed, whichever server runs it. `onEvent` gets each of its events once, in order. */
export async function awaitReply(
  { store, settings, lifetime }: Services,
  conversationId: string,
  turnId: string,
  onEvent?: (event: DraftEvent) => void,
): Promise<Reply> {
  const reader = new DraftReader();
  const pass = (piece: Piece): void => {
    if (onEvent && piece[0] === turnId) for (const event of reader.read(piece)) onEvent(event);
  };
  let wake = (): void => {};
  const stop = store.feed.subscribe(conversationTopic(conversationId), (data) => (data ? pass(data as Piece) : wake()));
  const timer = setInterval(() => wake(), LOOK_AGAIN_MS);
  const deadline = store.now() + settings.limits.turn_seconds * 1000 + RECOVERY_MS;
  try {
    for (let isLastLook = false; ; ) {
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const turn = await findTurn(store.db, conversationId, turnId);
      if (turn) {
        pass([turnId, turn.attempt, 0, turn.events]);
        return replyOf(turn);
      }
      if (!(await findConversation(store.db, conversationId))) throw notFound("conversation");
      if (isLastLook || store.now() > deadline) throw notAnsweredYet();
      // A server that is stopping finishes the turns that it runs, and begins no other.
      const stopped = lifetime.stopping.aborted ? [store.scheduler.idle().then(() => true)] : [];
      isLastLook = (await Promise.race([changed, ...stopped])) === true;
    }
  } finally {
    stop();
    clearInterval(timer);
  }
}

function notAnsweredYet(): Problem {
  const detail = "The message is stored and will be answered. Read the conversation, or repeat it with the same id.";
  return new Problem(503, "answer_pending", detail, { retryAfterMs: 1000 });
}
