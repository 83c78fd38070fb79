import { MessagesSquare, Stamp } from "lucide-react";
import type { ReactNode } from "react";
import { useParams } from "wouter";
import { LinkButton } from "../../kit/button.js";
import { counted } from "../../kit/format.js";
import { Page } from "../../kit/page.js";
import { Badge, Empty } from "../../kit/status.js";
import { useWaitingRequests } from "../../session/waiting-requests.js";
import { VisitorDialog } from "../personal-data/visitor-dialog.js";
import { OpenConversation } from "./conversation.js";
import { InboxFilters } from "./filters.js";
import { ConversationList } from "./list.js";
import { useLiveList } from "./use-live-list.js";
import "./inbox.css";

export default function Inbox(): ReactNode {
  const { id } = useParams<{ id?: string }>();
  const live = useLiveList(id);
  const waiting = useWaitingRequests();
  const actions = waiting > 0 && (
    <LinkButton icon={Stamp} href="/inbox?show=approvals">
      {counted(waiting, "request needs", "requests need")} approval
    </LinkButton>
  );
  return (
    <Page
      title="Inbox"
      width="full"
      actions={actions}
      badge={live ? <Badge tone="success">Live</Badge> : <Badge>Connecting…</Badge>}
    >
      <div className="panel inbox" data-open={id !== undefined}>
        <section className="pane" aria-label="Conversations">
          <InboxFilters />
          <ConversationList openId={id} />
        </section>
        <section className="pane" aria-label="Conversation">
          {id ? (
            <OpenConversation id={id} />
          ) : (
            <Empty icon={MessagesSquare} title="Choose a conversation">
              Watch it as it happens, see why the assistant answered as it did, or take over and reply yourself.
            </Empty>
          )}
        </section>
      </div>
      <VisitorDialog />
    </Page>
  );
}
