import type { ConversationEvent, Message } from "../../../src/api/messages.js";
import type { Card } from "../../../src/protocol/card.js";
import { textAfter } from "../../../src/protocol/turn-text.js";

/** A reply as it is being written. */
export interface Draft {
  turnId: string;
  text: string;
  card?: Card;
  /** The label of the call that is under way. */
  doing?: string;
}

export interface Thread {
  /** Oldest first, with no gaps. */
  messages: Message[];
  draft?: Draft;
}

export type ThreadEvent = ConversationEvent | { type: "earlier"; messages: Message[] };

export function advance(thread: Thread, event: ThreadEvent): Thread {
  const { messages, draft } = thread;
  const drafting = (change: Partial<Draft>): Thread => (draft ? { messages, draft: { ...draft, ...change } } : thread);
  switch (event.type) {
    case "earlier": {
      const first = messages[0]?.seq ?? 0;
      return { draft, messages: [...event.messages.filter(({ seq }) => seq < first), ...messages] };
    }
    case "message": {
      const { seq, role, turn_id } = event.message;
      if (seq <= (messages.at(-1)?.seq ?? 0)) return thread;
      const replaces = role === "assistant" && turn_id === draft?.turnId;
      return { messages: [...messages, event.message], draft: replaces ? undefined : draft };
    }
    case "turn_started":
      return { messages, draft: { turnId: event.turn_id, text: "" } };
    // It also opens the stream again after a break, in which the draft may have ended unseen.
    case "status":
      return { messages };
    case "turn_silent":
      return event.turn_id === draft?.turnId ? { messages } : thread;
    case "text":
    case "text_withdrawn":
      return "repeatsCard" in event ? thread : drafting({ text: textAfter(draft?.text ?? "", event) });
    case "card":
      return drafting({ card: event.card });
    case "call_started":
      return drafting({ doing: event.label });
    case "call_ended":
      return drafting({ doing: undefined });
    default:
      return thread;
  }
}
