import { BadgeCheck, Bot, ChevronLeft, Hand, Info, MessageSquareOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation, useSearchParams } from "wouter";
import type { ConversationView } from "../../../../src/api/conversations.js";
import { api, path } from "../../api/client.js";
import { ApiError } from "../../api/error.js";
import { useAction, useApi } from "../../api/queries.js";
import { Composer } from "../../conversation/composer.js";
import { visitorName } from "../../conversation/names.js";
import { useTeamRequests, WaitingRequests } from "../../conversation/team-requests.js";
import { TurnTrace } from "../../conversation/trace/trace.js";
import { Transcript } from "../../conversation/transcript.js";
import { useThread } from "../../conversation/use-thread.js";
import { Button, IconButton, LinkButton } from "../../kit/button.js";
import { Dialog } from "../../kit/dialog.js";
import { Loaded } from "../../kit/loaded.js";
import { Badge, Empty } from "../../kit/status.js";
import { Details } from "./details.js";
import { useMessageNotes } from "./message-notes.js";
import { Notices } from "./notices.js";
import { StatusBadge } from "./status.js";

function Header({ conversation }: { conversation: ConversationView }): ReactNode {
  const { id, visitor, status } = conversation;
  const [, navigate] = useLocation();
  const [filters] = useSearchParams();
  const [detailed, setDetailed] = useState(false);
  const act = useAction((action: "take-over" | "hand-back") => api("POST", path`/conversations/${id}/${action}`));
  return (
    <header className="pane-header inbox-header">
      <IconButton icon={ChevronLeft} label="All conversations" onClick={() => navigate(`/inbox?${filters}`)} />
      <div className="row grow">
        <h2 className="truncate">
          <bdi>{visitorName(visitor)}</bdi>
        </h2>
        {visitor?.verified && <BadgeCheck role="img" aria-label="Verified" />}
        {status === "open" ? (
          <Badge tone="accent">With the assistant</Badge>
        ) : (
          <StatusBadge conversation={conversation} />
        )}
      </div>
      {status !== "closed" && (
        <Button
          small
          icon={status === "taken" ? Bot : Hand}
          busy={act.busy}
          onClick={() => act.run(status === "taken" ? "hand-back" : "take-over")}
        >
          {status === "taken" ? "Hand back" : "Take over"}
        </Button>
      )}
      <IconButton icon={Info} label="Details" onClick={() => setDetailed(true)} />
      {detailed && <Details conversation={conversation} onClose={() => setDetailed(false)} />}
    </header>
  );
}

function Conversation({ conversation }: { conversation: ConversationView }): ReactNode {
  const { id, visitor, status } = conversation;
  const thread = useThread(conversation);
  const requests = useTeamRequests(id, thread);
  const notesOf = useMessageNotes(conversation, requests);
  const [turnId, setTurnId] = useState<string>();
  return (
    <>
      <Header conversation={conversation} />
      <Notices conversation={conversation} />
      <Transcript
        thread={thread}
        side="team"
        visitor={visitorName(visitor)}
        tracedTurn={turnId}
        onTrace={setTurnId}
        under={notesOf}
      />
      <WaitingRequests requests={requests} />
      {status === "closed" ? (
        <p className="composer hint">Closed, because the visitor's identity changed or lapsed. Nobody is reading it.</p>
      ) : (
        <Composer
          label={status === "taken" ? "Reply" : "Reply, and take over"}
          draft={`reply:${id}`}
          onSend={(body) => api("POST", path`/conversations/${id}/replies`, { body })}
        />
      )}
      {turnId && (
        <Dialog title="Trace" size="side" onClose={() => setTurnId(undefined)}>
          <TurnTrace conversationId={id} turnId={turnId} />
        </Dialog>
      )}
    </>
  );
}

export function OpenConversation({ id }: { id: string }): ReactNode {
  const query = useApi<ConversationView>(path`/conversations/${id}`);
  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <Empty
        icon={MessageSquareOff}
        title="This conversation is gone"
        action={<LinkButton href="/inbox">Back to the inbox</LinkButton>}
      >
        It was deleted, or it belongs to another workspace.
      </Empty>
    );
  }
  return <Loaded query={query}>{(conversation) => <Conversation key={id} conversation={conversation} />}</Loaded>;
}
