import { LoaderCircle } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Member } from "../../../src/api/members.js";
import type { Message } from "../../../src/api/messages.js";
import { useAll } from "../api/queries.js";
import { Button } from "../kit/button.js";
import { MessageView } from "./message.js";
import { SaidView } from "./said.js";
import type { LiveThread } from "./use-thread.js";
import "./conversation.css";

interface TranscriptProps {
  thread: LiveThread;
  visitor: string;
  /** Whose messages stand on the reader's side. */
  side: "visitor" | "team";
  tracedTurn?: string;
  onTrace(turnId: string): void;
  /** What stands under a message, such as buttons. */
  under?(message: Message): ReactNode;
}

export function Transcript({ thread, visitor, side, tracedTurn, onTrace, under }: TranscriptProps): ReactNode {
  const { messages, draft, earlier } = thread;
  const members = useAll<Member>("/members", { enabled: messages.some(({ role }) => role === "member") });
  const scroller = useRef<HTMLDivElement>(null);
  const ownLast = messages.findLast(({ role }) => role === (side === "team" ? "member" : "user"))?.seq;
  useEffect(() => {
    if (ownLast) scroller.current?.scrollTo(0, 0);
  }, [ownLast]);

  function authorOf({ role, member_id }: Message): string {
    if (role === "member") return members.data?.find(({ id }) => id === member_id)?.name ?? "Team";
    return role === "user" ? visitor : "Assistant";
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
    <div ref={scroller} className="transcript" data-side={side} role="log" aria-label="Messages" tabIndex={0}>
      <div>
        {earlier && (
          <Button small busy={earlier.busy} onClick={() => earlier.run()}>
            Show earlier messages
          </Button>
        )}
        {messages.map((message) => (
          <MessageView
            key={message.seq}
            message={message}
            author={authorOf(message)}
            traced={message.turn_id === tracedTurn}
            listsChoices={side === "team"}
            onTrace={onTrace}
          >
            {under?.(message)}
          </MessageView>
        ))}
        {draft && (
          <article className="message" data-role="assistant" aria-busy>
            <SaidView said={draft} />
            <footer className="row hint">
              <LoaderCircle className="spin" />
              {draft.doing ?? "Writing…"}
            </footer>
          </article>
        )}
      </div>
    </div>
  );
}
