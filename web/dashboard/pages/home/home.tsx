import "./home.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Activity } from "../../../../src/api/audit.js";
import { useApi } from "../../api/queries.js";
import { duration, percent } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Page, Panel } from "../../kit/page.js";
import { useCan, useMe } from "../../session/me.js";
import { ModelFailures } from "../agents/model-failure.js";
import { SuspendedNotice } from "../members/suspended.js";
import { PlanNotice } from "../tools/plan-notice.js";
import { Checklist } from "./checklist.js";
import { Waiting } from "./waiting.js";

export default function Home(): ReactNode {
  const { name, workspace } = useMe();
  const canEdit = useCan("agent:update");
  const canRead = useCan("conversation:read");
  const week = useApi<Activity>("/audit/activity", { query: { range: "7d" } });
  return (
    <Page title={`Hello, ${name.split(" ")[0]}`} description={`${workspace.name} at a glance.`} width="narrow">
      <SuspendedNotice list="members" linked />
      <SuspendedNotice list="keys" linked />
      <PlanNotice />
      <ModelFailures />
      {canRead && <Waiting />}
      {canEdit && <Checklist />}
      <Panel title="The last 7 days" actions={<Link href="/activity">See activity</Link>}>
        <Loaded query={week}>
          {({ total: { calls, error_rate, p50_ms } }) => (
            <dl className="home-figures">
              <Figure label="Tool calls" value={calls.toLocaleString()} />
              <Figure label="Error rate" value={calls > 0 ? percent(error_rate) : "–"} />
              <Figure label="Median time" value={p50_ms === null ? "–" : duration(p50_ms)} />
            </dl>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}

function Figure({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div>
      <dt className="muted">{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}
