import { ListTree } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Message } from "../../../src/api/messages.js";
import { Button } from "../kit/button.js";
import { Time } from "../kit/format.js";
import { Badge } from "../kit/status.js";
import { OfferedChoices } from "./choices.js";
import { SaidView } from "./said.js";

interface MessageProps {
  message: Message;
  author: string;
  /** Its turn's trace is on show. */
  traced: boolean;
  /** Its choices are listed, as for a member who did not see the buttons. */
  listsChoices: boolean;
  onTrace(turnId: string): void;
  children?: ReactNode;
}

/** Memoised, since a long transcript is drawn again for each word of a reply. */
export const MessageView = memo(function MessageView(props: MessageProps): ReactNode {
  const { message, author, traced, listsChoices, onTrace, children } = props;
  const { role, text, turn_id, follow_up, choices, numbered, confirmation, needsVerification, created_at } = message;
  return (
    <article className="message" data-role={role}>
      {role === "user" ? (
        <p className="bubble" dir="auto">
          {text}
        </p>
      ) : (
        <SaidView said={message} />
      )}
      {listsChoices && choices && !numbered && <OfferedChoices choices={choices} />}
      {children}
      <footer className="row hint">
        <bdi className="truncate">{author}</bdi>
        <Time at={created_at} />
        {follow_up && <Badge tone="accent">Follow-up</Badge>}
        {confirmation && <Badge tone="warning">Asked for approval</Badge>}
        {needsVerification && <Badge tone="warning">Asked to verify</Badge>}
        {role === "assistant" && turn_id && (
          <Button small variant="quiet" icon={ListTree} aria-current={traced} onClick={() => onTrace(turn_id)}>
            Trace
          </Button>
        )}
      </footer>
    </article>
  );
});
