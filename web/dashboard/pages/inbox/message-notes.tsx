import { Paperclip, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { AttachmentView, SendView } from "../../../../src/api/channels.js";
import type { ConversationView } from "../../../../src/api/conversations.js";
import type { Message } from "../../../../src/api/messages.js";
import type { TeamRequestView } from "../../../../src/api/team-requests.js";
import { api, path, send } from "../../api/client.js";
import { useAction, useAll } from "../../api/queries.js";
import { requestNote } from "../../conversation/team-requests.js";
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

/** Gives what only the team sees of a message: its files, a decision, a delivery that went wrong, or a write's key. */
export function useMessageNotes(
  { id, origin, channel, flag, visitor }: ConversationView,
  requests: TeamRequestView[],
): (message: Message) => ReactNode {
  const at = path`/conversations/${id}`;
  const enabled = origin === "channel" && channel !== "website";
  const sends = useAll<SendView>(`${at}/sends`, { enabled }).data ?? [];
  const files = useAll<AttachmentView>(`${at}/attachments`, { enabled }).data ?? [];
  const troubled = sends.filter(({ status, error }) => status === "outcome_unknown" || (status !== "sent" && error));

  return (message) => {
    const isOfIt = ({ message_id }: { message_id: string }): boolean => message_id === message.id;
    const notes: ReactNode[] = [
      ...files.filter(isOfIt).map((file) => <Attachment key={file.id} at={at} file={file} />),
      ...troubled.filter(isOfIt).map((sent) => <Undelivered key={sent.id} at={at} sent={sent} />),
    ];
    const decided = requestNote(message, requests);
    if (decided) notes.push(decided);
    if (decided && flag === "delivery_failed" && channel === "website") {
      notes.push(
        <Notice key="left" tone="warning" title="Not delivered">
          {visitor?.verified
            ? "The mail with this outcome could not be sent. The visitor sees it when they sign in again."
            : "The visitor was not signed in, and has left this conversation."}
        </Notice>,
      );
    }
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
