import { useRef } from "react";
import type { InboxEvent } from "../../../../src/api/conversations.js";
import { path } from "../../api/client.js";
import { queryClient, refresh } from "../../api/queries.js";
import { useLive } from "../../api/stream.js";

const PAUSE_MS = 500;

/** Keeps the list and the open conversation current. However busy the workspace, the list is read twice a second at most. */
export function useLiveList(openId: string | undefined): boolean {
  const list = useRef({ stale: false, reading: false }).current;

  async function rereadList(): Promise<void> {
    list.reading = true;
    while (list.stale) {
      list.stale = false;
      await Promise.all([queryClient.invalidateQueries({ queryKey: ["/conversations"] }), refresh("/team-requests")]);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    list.reading = false;
  }

  return useLive<InboxEvent>("/conversations/stream", (event) => {
    const concernsOpen = event.type === "stale" || (event.type === "conversation" && event.conversation.id === openId);
    if (openId && concernsOpen) void refresh(path`/conversations/${openId}`);
    list.stale = true;
    if (!list.reading) void rereadList();
  });
}
