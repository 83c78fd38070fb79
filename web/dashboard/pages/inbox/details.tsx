import { ListTree, MessagesSquare, Trash2, UserSearch } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { AgentView } from "../../../../src/api/agents.js";
import type { ConversationView } from "../../../../src/api/conversations.js";
import type { Visitor } from "../../../../src/protocol/visitor.js";
import { api, path } from "../../api/client.js";
import { useAction, useAll } from "../../api/queries.js";
import { CHANNEL_NAMES, visitorName } from "../../conversation/names.js";
import { Button, LinkButton } from "../../kit/button.js";
import { confirm } from "../../kit/confirm.js";
import { CodeBlock } from "../../kit/copy.js";
import { Dialog } from "../../kit/dialog.js";
import { Time } from "../../kit/format.js";
import { Facts } from "../../kit/page.js";
import { Badge } from "../../kit/status.js";
import { toast } from "../../kit/toast.js";
import { useCan } from "../../session/me.js";
import { visitorInView } from "../personal-data/visitor-dialog.js";

/** An address finds a person under every id. One that was only claimed may be somebody else's, so the dialog only offers it. */
function lookUpBy({ id, verified, email, phone }: Visitor): string {
  return (verified && (email ?? (phone?.startsWith("+") && phone))) || id;
}

interface DetailsProps {
  conversation: ConversationView;
  onClose(): void;
}

export function Details({ conversation, onClose }: DetailsProps): ReactNode {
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
            {visitor && (
              <Button icon={UserSearch} onClick={() => visitorInView.set(lookUpBy(visitor))}>
                Export or erase visitor
              </Button>
            )}
            <Button icon={Trash2} onClick={() => remove.run()}>
              Delete conversation
            </Button>
          </div>
        </section>
      )}
    </Dialog>
  );
}
