import { Download, ListTree, MessagesSquare, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { AgentView } from "../../../../src/api/agents.js";
import type { ConversationView } from "../../../../src/api/conversations.js";
import { api, path } from "../../api/client.js";
import { readAll, useAction, useAll } from "../../api/queries.js";
import { CHANNEL_NAMES, visitorName } from "../../conversation/names.js";
import { DeleteDialog } from "../../form/delete-dialog.js";
import { Button, LinkButton } from "../../kit/button.js";
import { confirm } from "../../kit/confirm.js";
import { CodeBlock } from "../../kit/copy.js";
import { Dialog } from "../../kit/dialog.js";
import { download } from "../../kit/download.js";
import { Time } from "../../kit/format.js";
import { Facts } from "../../kit/page.js";
import { Badge } from "../../kit/status.js";
import { toast } from "../../kit/toast.js";
import { useCan } from "../../session/me.js";

function VisitorData({ id, onErased }: { id: string; onErased(): void }): ReactNode {
  const [erasing, setErasing] = useState(false);
  const at = path`/visitors/${id}`;
  const save = useAction(async () => {
    const conversations = await readAll(`${at}/export`, { limit: 50 });
    download("visitor.json", JSON.stringify({ visitor: id, conversations }, null, 2));
  });
  return (
    <>
      <Button icon={Download} busy={save.busy} onClick={() => save.run()}>
        Export visitor
      </Button>
      <Button icon={Trash2} onClick={() => setErasing(true)}>
        Erase visitor
      </Button>
      {erasing && (
        <DeleteDialog
          kind="visitor"
          name={id}
          onDelete={() => api("DELETE", at)}
          onDeleted={onErased}
          onClose={() => setErasing(false)}
        >
          Every conversation of this visitor is deleted, with its messages, results and traces. This cannot be undone.
        </DeleteDialog>
      )}
    </>
  );
}

export function Details({ conversation, onClose }: { conversation: ConversationView; onClose(): void }): ReactNode {
  const { id, visitor, channel, agent_id, language, last_seq, created_at } = conversation;
  const [, navigate] = useLocation();
  const mayErase = useCan("workspace:manage");
  const agents = useAll<AgentView>("/agents");
  const remove = useAction(async () => {
    const text = "Its messages, results and traces are deleted. This cannot be undone.";
    if (!(await confirm({ title: "Delete this conversation?", text, action: "Delete", danger: true }))) return;
    await api("DELETE", path`/conversations/${id}`);
    toast("Deleted the conversation");
    navigate("/inbox");
  });

  const facts = {
    Identity: visitor?.verified ? <Badge tone="success">Verified</Badge> : <Badge>Not verified</Badge>,
    "Proven by": visitor?.identitySource,
    Email: visitor?.email,
    Phone: visitor?.phone,
    "Visitor id": visitor && <code>{visitor.id}</code>,
    Channel: CHANNEL_NAMES[channel],
    Agent: agents.data?.find((agent) => agent.id === agent_id)?.name,
    Language: language,
    Started: <Time at={created_at} exact />,
    Messages: last_seq,
    Conversation: <code>{id}</code>,
  };
  return (
    <Dialog title={visitorName(visitor)} size="side" onClose={onClose}>
      <Facts facts={facts} />
      {visitor?.claims && <CodeBlock label="Claims" code={visitor.claims} />}
      <div className="row">
        {visitor && (
          <LinkButton icon={MessagesSquare} href={path`/inbox?visitor=${visitor.id}`}>
            Their conversations
          </LinkButton>
        )}
        <LinkButton icon={ListTree} href={path`/activity?conversation=${id}`}>
          Calls made here
        </LinkButton>
      </div>
      {mayErase && (
        <section className="stack tight">
          <h3>Personal data</h3>
          <div className="row">
            {visitor && <VisitorData id={visitor.id} onErased={() => navigate("/inbox")} />}
            <Button icon={Trash2} onClick={() => remove.run()}>
              Delete conversation
            </Button>
          </div>
        </section>
      )}
    </Dialog>
  );
}
