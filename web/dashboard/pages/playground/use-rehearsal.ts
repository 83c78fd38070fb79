import { useEffect, useRef, useState } from "react";
import type { ConversationView } from "../../../../src/api/conversations.js";
import type { Reply, VisitorMessage } from "../../../../src/api/messages.js";
import { api, path } from "../../api/client.js";
import { ApiError } from "../../api/error.js";
import { readDraft, writeDraft } from "../../form/drafts.js";
import { isSame } from "../../form/paths.js";
import { FIRST_SETUP, type Setup } from "./setup.js";

const KEPT = "playground";

export interface Rehearsal {
  setup: Setup;
  /** There is none until the first message. */
  id?: string;
  /** Another visitor, channel or agent starts a new conversation. */
  change(setup: Setup): void;
  restart(): void;
  /** Says that the conversation's stream is open, so that the first reply is seen as it is written. */
  onFollowing(): void;
  send(message: VisitorMessage): Promise<Reply>;
}

/** The Playground's conversation. It is still there after a reload, or a visit to another page. */
export function useRehearsal(): Rehearsal {
  const [{ setup, id }, setState] = useState(
    () => readDraft<{ setup: Setup; id?: string }>(KEPT) ?? { setup: FIRST_SETUP },
  );
  const starting = useRef<Promise<string>>(undefined);
  const followed = useRef<() => void>(undefined);
  useEffect(() => {
    writeDraft(KEPT, { id, setup: { ...setup, setting: { ...setup.setting, user_token: undefined } } });
  }, [id, setup]);

  function restart(next = setup): void {
    starting.current = undefined;
    setState({ setup: next });
  }

  async function start(): Promise<string> {
    const { id } = await api<ConversationView>("POST", "/conversations", {
      body: { ...setup.start, playground: true },
    });
    await new Promise<void>((resolve) => {
      followed.current = resolve;
      setState({ setup, id });
    });
    return id;
  }

  async function send(message: VisitorMessage): Promise<Reply> {
    const body = { ...setup.setting, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone, ...message };
    try {
      starting.current ??= id ? Promise.resolve(id) : start();
      return await api("POST", path`/conversations/${await starting.current}/messages`, { body });
    } catch (error) {
      starting.current = undefined;
      if (error instanceof ApiError && error.status === 404) restart();
      throw error;
    }
  }

  return {
    setup,
    id,
    send,
    restart: () => restart(),
    change: (next) => (isSame(next.start, setup.start) ? setState({ setup: next, id }) : restart(next)),
    onFollowing: () => followed.current?.(),
  };
}
