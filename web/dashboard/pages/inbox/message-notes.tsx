import { Paperclip, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { AttachmentView, SendView } from "../../../../src/api/channels.js";
import type { ConversationView } from "../../../../src/api/conversations.js";
import type { Message } from "../../../../src/api/messages.js";
import { api, path, send } from "../../api/client.js";
import { useAction, useAll } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { download } from "../../kit/download.js";
import { Notice } from "../../kit/status.js";

function Undelivered({ at, sent: { id, status, error } }: { at: string; sent: SendView }): ReactNode {
  const retry = useAction(() => api("POST", at + path`/sends/${id}/retry`));
  if (status !== "failed") {
    const title = status === "outcome_unknown" ? "It may not have arrived" : "Not sent yet, and will be tried again";
    return (
      <Notice tone="warning" title={title}>
        {error}
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="warning" title="Not delivered">
        {error}
      </Notice>
      <Button small icon={RotateCw} busy={retry.busy} onClick={() => retry.run()}>
        Send again
      </Button>
    </>
  );
}

function Attachment({ at, file: { id, name } }: { at: string; file: AttachmentView }): ReactNode {
  const save = useAction(async () => download(name, await (await send("GET", at + path`/attachments/${id}`)).blob()));
  return (
    <Button small icon={Paperclip} busy={save.busy} title="Download" onClick={() => save.run()}>
      <bdi className="truncate">{name}</bdi>
    </Button>
  );
}

/** Gives what only the team sees of a message: its files, a delivery that went wrong, or the key to look a write up by. */
export function useMessageNotes({ id, origin, channel, flag }: ConversationView): (message: Message) => ReactNode {
  const at = path`/conversations/${id}`;
  const enabled = origin === "channel" && channel !== "website";
  const sends = useAll<SendView>(`${at}/sends`, { enabled }).data ?? [];
  const files = useAll<AttachmentView>(`${at}/attachments`, { enabled }).data ?? [];
  const troubled = sends.filter(({ status, error }) => status === "outcome_unknown" || (status !== "sent" && error));

  return (message) => {
    const isOfIt = ({ message_id }: { message_id: string }): boolean => message_id === message.id;
    const notes = [
      ...files.filter(isOfIt).map((file) => <Attachment key={file.id} at={at} file={file} />),
      ...troubled.filter(isOfIt).map((sent) => <Undelivered key={sent.id} at={at} sent={sent} />),
    ];
    if (flag === "outcome_unknown" && message.confirmation) {
      notes.push(
        <p key="key" className="hint">
          Idempotency-Key <code>{message.confirmation.id}</code>
        </p>,
      );
    }
    return notes.length > 0 ? notes : undefined;
  };
}
