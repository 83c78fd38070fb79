import type { DraftEvent, Reply } from "../../../api/messages.js";
import type { Database } from "../../../store/database.js";
import { notFound, Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { conversationTopic } from "../change.js";
import { findConversation } from "../conversation.js";
import { DraftReader, type Piece } from "../turns/draft.js";
import { findTurn, replyOf, type StoredTurn } from "../turns/stored-turn.js";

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
  const deadline = store.now() + settings.limits.turn_seconds * 1000 + RECOVERY_MS;
  // When queries already wait, hundreds of these looks would take the database from the turns that they look for.
  const timer = setInterval(() => (store.queued() === 0 || store.now() > deadline) && wake(), LOOK_AGAIN_MS);
  try {
    for (let isLastLook = false; ; ) {
      const changed = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const turn = await committedTurn(store.db, conversationId, turnId);
      if (turn) {
        if (onEvent) for (const event of reader.finish(turn)) onEvent(event);
        return replyOf(turn);
      }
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

/** A read that fails counts as "not yet": the message is stored, and an error would invite sending it again. */
async function committedTurn(db: Database, conversationId: string, turnId: string): Promise<StoredTurn | undefined> {
  try {
    const turn = await findTurn(db, conversationId, turnId);
    if (turn || (await findConversation(db, conversationId))) return turn;
  } catch {
    return undefined;
  }
  throw notFound("conversation");
}

function notAnsweredYet(): Problem {
  const detail = "The message is stored and will be answered. Read the conversation, or repeat it with the same id.";
  return new Problem(503, "answer_pending", detail, { retryAfterMs: 1000 });
}
