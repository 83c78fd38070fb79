import { Inbox, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearch } from "wouter";
import type { ConversationView } from "../../../../src/api/conversations.js";
import { path } from "../../api/client.js";
import { usePaged } from "../../api/queries.js";
import { CHANNEL_NAMES, visitorName } from "../../conversation/names.js";
import { Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Badge, Empty } from "../../kit/status.js";
import { Pager } from "../../kit/table.js";
import { useInboxQuery } from "./filters.js";
import { FlagBadge, StatusBadge } from "./status.js";

const SPEAKERS = { user: "", assistant: "Assistant: ", member: "Team: " };

function Row({ conversation, open }: { conversation: ConversationView; open: boolean }): ReactNode {
  const { id, visitor, channel, origin, flag, team_requests, last_message, updated_at } = conversation;
  const search = useSearch();
  const name = visitorName(visitor);
  return (
    <Link
      href={path`/inbox/${id}` + (search && `?${new URLSearchParams(search)}`)}
      className="inbox-row"
      aria-current={open}
    >
      <span className="avatar" aria-hidden>
        {(visitor?.name ?? visitor?.email) ? [...name][0]?.toUpperCase() : <UserRound />}
      </span>
      <strong className="truncate">
        <bdi>{name}</bdi>
      </strong>
      <Time at={updated_at} />
      <p className="truncate muted">
        {last_message && SPEAKERS[last_message.role]}
        <bdi>{last_message?.text}</bdi>
      </p>
      <div className="row">
        <Badge>{origin === "playground" ? "Playground" : CHANNEL_NAMES[channel]}</Badge>
        <StatusBadge conversation={conversation} />
        {team_requests > 0 && <Badge tone="warning">Needs approval</Badge>}
        {flag && <FlagBadge flag={flag} />}
      </div>
    </Link>
  );
}

export function ConversationList({ openId }: { openId?: string }): ReactNode {
  const filters = useInboxQuery();
  const { query, paging } = usePaged<ConversationView>("/conversations", { query: filters });
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty icon={Inbox} title="Nothing matches these filters" />
  ) : (
    <Empty icon={Inbox} title="No conversations yet">
      They appear here as they happen, from the widget, your channels and the Playground.
    </Empty>
  );
  return (
    <>
      <Loaded query={query}>
        {({ data }) =>
          data.length === 0 ? (
            empty
          ) : (
            <ul key={paging.previous ? data[0]?.id : ""} className="inbox-list plain-list">
              {data.map((conversation) => (
                <li key={conversation.id}>
                  <Row conversation={conversation} open={conversation.id === openId} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <Pager {...paging} />
    </>
  );
}
