import { Code, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useParams } from "wouter";
import type { AgentView } from "../../../../src/api/agents.js";
import type { ChannelKind, ChannelView } from "../../../../src/api/channels.js";
import { useAll } from "../../api/queries.js";
import { counted } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Page } from "../../kit/page.js";
import { Badge } from "../../kit/status.js";
import { Channel, ChannelBadge } from "./channel.js";
import { KINDS } from "./kinds.js";
import "./channels.css";

export default function Channels(): ReactNode {
  const channels = useAll<ChannelView>("/channels");
  const { data: agents } = useAll<AgentView>("/agents");
  const { kind = "" } = useParams();
  if (Object.hasOwn(KINDS, kind)) return <Channel key={kind} kind={kind as ChannelKind} />;

  const sites = new Set(agents?.flatMap(({ widget }) => widget.allowed_origins)).size;
  return (
    <Page
      title="Channels"
      description="Where customers reach the assistant. All of them share one inbox."
      width="narrow"
    >
      <Loaded query={channels}>
        {(connected) => (
          <ul className="plain-list channel-list panel">
            <Entry href="/install" icon={Code} title="Website" summary="The chat widget on your own pages.">
              {agents &&
                (sites > 0 ? <Badge tone="success">{counted(sites, "site")}</Badge> : <Badge>No site yet</Badge>)}
            </Entry>
            {Object.entries(KINDS).map(([name, { icon, title, summary }]) => (
              <Entry key={name} href={`/channels/${name}`} {...{ icon, title, summary }}>
                <ChannelBadge channel={connected.find((channel) => channel.kind === name)} />
              </Entry>
            ))}
          </ul>
        )}
      </Loaded>
    </Page>
  );
}

interface EntryProps {
  href: string;
  icon: LucideIcon;
  title: string;
  summary: string;
  children: ReactNode;
}

function Entry({ href, icon: Icon, title, summary, children }: EntryProps): ReactNode {
  return (
    <li>
      <span className="icon-tile">
        <Icon />
      </span>
      <div className="grow">
        <Link href={href} className="row-link">
          {title}
        </Link>
        <p className="hint">{summary}</p>
      </div>
      {children}
    </li>
  );
}
