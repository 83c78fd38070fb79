import { Bot } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { useLocation, useParams } from "wouter";
import type { AgentView } from "../../../../src/api/agents.js";
import { useAll } from "../../api/queries.js";
import { LinkButton } from "../../kit/button.js";
import { Select } from "../../kit/filters.js";
import { Loaded } from "../../kit/loaded.js";
import { Page, Panel } from "../../kit/page.js";
import { Empty } from "../../kit/status.js";

interface AgentPageProps {
  /** The page is at this path for the default agent, and at `path/ID` for any. */
  path: string;
  title: string;
  description: string;
  action?: ReactNode;
  children(agent: AgentView): ReactNode;
}

/** A page about one agent. Most workspaces have only one, and see no choice. */
export function AgentPage({ path, title, description, action, children }: AgentPageProps): ReactNode {
  const agents = useAll<AgentView>("/agents");
  const [, navigate] = useLocation();
  const { id } = useParams();
  const all = agents.data ?? [];
  const agent = all.find((each) => (id ? each.id === id : each.default));
  const actions = (
    <>
      {agent && all.length > 1 && (
        <Select<string>
          label="Agent"
          options={Object.fromEntries(all.map((each) => [each.id, each.name]))}
          value={agent.id}
          onChange={(chosen) => navigate(`${path}/${chosen}`)}
        />
      )}
      {action}
    </>
  );
  const missing = !agents.isFetching && (
    <Panel>
      <Empty
        icon={Bot}
        title="There is no such agent"
        action={<LinkButton href={path}>Open the default one</LinkButton>}
      />
    </Panel>
  );
  return (
    <Page title={title} description={description} actions={actions} width="narrow">
      <Loaded query={agents}>{() => (agent ? <Fragment key={agent.id}>{children(agent)}</Fragment> : missing)}</Loaded>
    </Page>
  );
}
