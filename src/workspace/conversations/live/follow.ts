import type { InboxEvent } from "../../../protocol/api/conversations.js";
import type { ConversationEvent } from "../../../protocol/api/messages.js";
import type { Store } from "../../../store/store.js";
import { conversationTopic, inboxTopic } from "../change.js";
import { findConversation, showConversation } from "../conversation.js";
import { readMessages } from "../messages.js";
import { DraftReader } from "./draft.js";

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

  async function catchUp(): Promise<void> {
    const conversation = await findConversation(db, id);
    if (!conversation) {
      to.send({ type: "deleted" });
      return to.end();
    }
    // A client cannot have seen what does not exist, and would otherwise miss messages up to its number.
    seen = Math.min(seen, conversation.last_seq);
    while (seen < conversation.last_seq) {
      const { data } = await readMessages(db, id, seen, Math.min(BATCH, conversation.last_seq - seen));
      for (const message of data) to.send({ type: "message", message }, message.seq);
      seen = data.at(-1)?.seq ?? conversation.last_seq;
    }
    if (status !== conversation.status) to.send({ type: "status", status: conversation.status });
    status = conversation.status;
  }

  to.onClose(
    feed.subscribe(conversationTopic(id), (data) => {
      if (!data) return inOrder(catchUp);
      for (const event of reader.read(data)) inOrder(() => to.send(event));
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

function oneAtATime({ end }: { end(): void }): (step: () => unknown) => void {
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    // A step that failed ends all later ones, or the client could be sent a message past a gap.
    last = last.then(step);
    last.catch(end);
  };
}
