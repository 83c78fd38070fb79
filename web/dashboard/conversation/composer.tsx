import { SendHorizontal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import { dropDraft, readDraft, writeDraft } from "../form/drafts.js";
import { Button } from "../kit/button.js";
import { Notice } from "../kit/status.js";

/** The id stays with the text, so that sending it again after a failure cannot double it. */
export interface Outgoing {
  id: string;
  text: string;
}

interface ComposerProps {
  label: string;
  /** The name under which unsent text is kept. */
  draft: string;
  onSend(message: Outgoing): Promise<unknown>;
}

function outgoing(text: string): Outgoing {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), text };
}

export function Composer({ label, draft, onSend }: ComposerProps): ReactNode {
  const [message, setMessage] = useState(() => readDraft<Outgoing>(draft) ?? outgoing(""));
  const [failure, setFailure] = useState<string>();
  useEffect(() => (message.text ? writeDraft(draft, message) : dropDraft(draft)), [draft, message]);

  async function send(): Promise<void> {
    if (!message.text.trim()) return;
    setMessage(outgoing(""));
    setFailure(undefined);
    await onSend(message).catch((error: Error) => {
      // Stored here too, for the member who has moved on to another conversation.
      writeDraft(draft, message);
      setMessage(({ text }) => (text ? outgoing(`${message.text}\n${text}`) : message));
      setFailure(error.message);
    });
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  return (
    <div className="composer">
      {failure && <Notice tone="danger">{failure}</Notice>}
      <textarea
        className="input"
        dir="auto"
        rows={1}
        aria-label={label}
        placeholder={label}
        value={message.text}
        onChange={({ target }) => setMessage(outgoing(target.value))}
        onKeyDown={sendOnEnter}
      />
      <Button variant="primary" icon={SendHorizontal} onClick={send}>
        Send
      </Button>
    </div>
  );
}
