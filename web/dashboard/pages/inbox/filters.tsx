import type { ReactNode } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import type { Query } from "../../api/client.js";
import { useAll } from "../../api/queries.js";
import { CHANNEL_NAMES } from "../../conversation/names.js";
import { SearchBox, Select, useSettled } from "../../kit/filters.js";
import { useUrlFilters } from "../../kit/url-filters.js";

const NAMES = ["show", "from", "agent", "visitor"] as const;

const VIEWS = {
  "": "Any status",
  waiting: "Waiting",
  approvals: "Needs approval",
  flagged: "Needs a look",
  taken: "With the team",
  open: "With the assistant",
  closed: "Closed",
};
const QUERIES: Record<string, Query> = { approvals: { team_requests: true }, flagged: { flagged: true } };
const SOURCES = { "": "Any channel", ...CHANNEL_NAMES, playground: "Playground", api: "HTTP API" };

/** The filters as `GET /conversations` takes them. */
export function useInboxQuery(): Query {
  const [{ show, from, agent, visitor }] = useUrlFilters(NAMES);
  return {
    ...(QUERIES[show] ?? { status: show }),
    ...(from in CHANNEL_NAMES ? { channel: from } : { origin: from }),
    agent,
    visitor: useSettled(visitor.trim()),
  };
}

export function InboxFilters(): ReactNode {
  const [{ show, from, agent, visitor }, change] = useUrlFilters(NAMES);
  const agents = useAll<AgentView>("/agents").data ?? [];
  return (
    <div className="inbox-filters">
      <SearchBox label="Find a visitor by their exact id" value={visitor} onChange={(visitor) => change({ visitor })} />
      <Select<string> label="Status" options={VIEWS} value={show} onChange={(show) => change({ show })} />
      <Select<string> label="Channel" options={SOURCES} value={from} onChange={(from) => change({ from })} />
      {(agents.length > 1 || agent) && (
        <Select<string>
          label="Agent"
          options={{ "": "Any agent", ...Object.fromEntries(agents.map(({ id, name }) => [id, name])) }}
          value={agent}
          onChange={(agent) => change({ agent })}
        />
      )}
    </div>
  );
}
