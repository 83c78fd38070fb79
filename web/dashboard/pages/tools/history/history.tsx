import "./history.css";
import { type ReactNode, useState } from "react";
import { useParams } from "wouter";
import type { RevisionView, ToolView } from "../../../../../src/api/tools.js";
import { path } from "../../../api/client.js";
import { useApi, usePaged } from "../../../api/queries.js";
import { Time } from "../../../kit/format.js";
import { Loaded } from "../../../kit/loaded.js";
import { Page } from "../../../kit/page.js";
import { Badge } from "../../../kit/status.js";
import { Pager } from "../../../kit/table.js";
import { titleOf } from "../draft.js";
import { Revision } from "./revision.js";

export default function History(): ReactNode {
  const { name = "" } = useParams();
  const address = path`/tools/${name}`;
  const tool = useApi<ToolView>(address).data;
  const { query, paging } = usePaged<RevisionView>(`${address}/revisions`, { query: { limit: 15 } });
  const [chosen, setChosen] = useState<number>();
  const shown = chosen ?? tool?.revision;
  return (
    <Page
      title="History"
      description="Every save is a revision. None of them holds a secret."
      back={{ href: address, label: tool ? titleOf(tool) : name }}
    >
      <Loaded query={query}>
        {({ data }) => (
          <div className="history">
            <div className="panel revisions">
              {data.map(({ revision, author, created_at, changed }) => (
                <button
                  key={revision}
                  type="button"
                  className="revision"
                  aria-current={revision === shown}
                  onClick={() => setChosen(revision)}
                >
                  <span className="row">
                    <strong>Revision {revision}</strong>
                    {revision === tool?.revision && <Badge tone="success">Current</Badge>}
                  </span>
                  <span className="truncate">
                    {revision === 1 ? "Created" : changed.join(", ") || "No visible change"}
                  </span>
                  <span className="hint truncate">
                    {author} · <Time at={created_at} />
                  </span>
                </button>
              ))}
              <Pager {...paging} />
            </div>
            {tool && shown && <Revision tool={tool} number={shown} onRestored={() => setChosen(undefined)} />}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
