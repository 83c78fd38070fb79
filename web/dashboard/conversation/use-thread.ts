import { useReducer, useState } from "react";
import type { Page } from "../../../src/api/common.js";
import type { ConversationView } from "../../../src/api/conversations.js";
import type { ConversationEvent, Message } from "../../../src/api/messages.js";
import { api, path } from "../api/client.js";
import { refresh, useAction } from "../api/queries.js";
import { useLive } from "../api/stream.js";
import { advance, type Thread } from "./thread.js";

const AT_ONCE = 100;

export interface LiveThread extends Thread {
  connected: boolean;
  /** Left out once the first message is here. */
  earlier?: { run(): void; busy: boolean };
}

/** A conversation's latest messages, and then whatever happens in it. Give the component a `key` for each conversation. */
export function useThread({ id, last_seq }: Pick<ConversationView, "id" | "last_seq">): LiveThread {
  const at = path`/conversations/${id}`;
  const [after] = useState(Math.max(0, last_seq - AT_ONCE));
  const [thread, dispatch] = useReducer(advance, { messages: [] });
  const connected = useLive<ConversationEvent>(`${at}/stream?after=${after}`, (event) => {
    if (event.type === "status" || event.type === "deleted") void refresh(at);
    dispatch(event);
  });

  const missing = (thread.messages[0]?.seq ?? 1) - 1;
  const earlier = useAction(async () => {
    const query = { cursor: Math.max(0, missing - AT_ONCE), limit: AT_ONCE };
    const { data } = await api<Page<Message>>("GET", `${at}/messages`, { query });
    dispatch({ type: "earlier", messages: data });
  });
  return { ...thread, connected, earlier: missing > 0 ? earlier : undefined };
}
