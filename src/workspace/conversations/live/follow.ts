import type { InboxEvent } from "../../../api/conversations.js";
import type { ConversationEvent, DraftEvent } from "../../../api/messages.js";
import type { Store } from "../../../store/store.js";
import { oneAtATime } from "../../one-at-a-time.js";
import { conversationTopic, inboxTopic } from "../change.js";
import { findConversation, showConversation } from "../conversation.js";
import { readMessages } from "../messages.js";
import { DraftReader } from "../turns/draft.js";
import { findTurn } from "../turns/stored-turn.js";

/** Where events go. It is ended when reading fails, and its client then connects again. */
export interface Follower<Event> {
  send(event: Event, seq?: number): void;
  end(): void;
  onClose(listener: () => void): void;
}

const BATCH = 100;

/** Every message after `after`, once and in order, then whatever happens next. All of it is fit for the visitor. */
export function followConversation(store: Store, id: string, after: number, to: Follower<ConversationEvent>): void {
  const { db, feed } = store;
  const inOrder = oneAtATime(to);
  const reader = new DraftReader();
  let seen = after;
  let status: string | undefined;
  let drafting: string | undefined;
  const answered = new Set<string | undefined>();

  /** A reader that is behind can come to a draft after the message that replaces it. Only what it fired still matters. */
  function passDraft(event: DraftEvent): void {
    if (event.type === "turn_started") drafting = event.turn_id;
    if (event.type === "event" || !answered.has(drafting)) to.send(event);
  }

  async function catchUp(): Promise<void> {
    // Read first, so that a message of this turn is among those sent below.
    const ended = drafting && !answered.has(drafting) && (await findTurn(db, id, drafting));
    const conversation = await findConversation(db, id);
    if (!conversation) {
      to.send({ type: "deleted" });
      return to.end();
    }
    // A client cannot have seen what does not exist, and would otherwise miss messages up to its number.
    seen = Math.min(seen, conversation.last_seq);
    while (seen < conversation.last_seq) {
      const { data } = await readMessages(db, id, seen, Math.min(BATCH, conversation.last_seq - seen));
      for (const message of data) {
        to.send({ type: "message", message }, message.seq);
        if (message.role === "assistant") answered.add(message.turn_id);
      }
      seen = data.at(-1)?.seq ?? conversation.last_seq;
    }
    if (ended && !answered.has(ended.id)) {
      answered.add(ended.id);
      to.send({ type: "turn_silent", turn_id: ended.id });
    }
    if (status !== conversation.status) to.send({ type: "status", status: conversation.status });
    status = conversation.status;
  }

  to.onClose(
    feed.subscribe(conversationTopic(id), (data) => {
      if (!data) return inOrder(catchUp);
      for (const event of reader.read(data)) inOrder(() => passDraft(event));
    }),
  );
  inOrder(catchUp);
}

/** Each conversation of a workspace as it changes. */
export function followInbox({ db, feed }: Store, workspaceId: string, to: Follower<InboxEvent>): void {
  const inOrder = oneAtATime(to);
  const changed = new Set<string>();

  async function show(id: string): Promise<void> {
    changed.delete(id);
    const row = await findConversation(db, id);
    to.send(row ? { type: "conversation", conversation: showConversation(row) } : { type: "deleted", id });
  }

  to.onClose(
    feed.subscribe(inboxTopic(workspaceId), (id) => {
      if (typeof id !== "string") return to.send({ type: "stale" });
      if (changed.has(id)) return;
      changed.add(id);
      inOrder(() => show(id));
    }),
  );
  to.send({ type: "stale" });
}
