import { type ReactNode, useRef } from "react";
import type { ActivityQuery } from "../../../../src/api/audit.js";
import type { ToolView } from "../../../../src/api/tools.js";
import { useAll } from "../../api/queries.js";
import { Select } from "../../kit/filters.js";
import { Page } from "../../kit/page.js";
import { Tabs } from "../../kit/tabs.js";
import { useUrlFilters } from "../../kit/url-filters.js";
import { CallLog } from "./call-log.js";
import { ChangeLog } from "./change-log.js";
import { Overview } from "./overview.js";
import "./activity.css";

const RANGES = { "24h": "Last 24 hours", "7d": "Last 7 days", "30d": "Last 30 days", "90d": "Last 90 days" };
const LOGS = { calls: "Audit log", changes: "Change log" };

export default function Activity(): ReactNode {
  const [{ tool, ...chosen }, change] = useUrlFilters(["tool", "range", "log", "outcome", "conversation"]);
  const range = (chosen.range in RANGES ? chosen.range : "24h") as ActivityQuery["range"];
  const log = chosen.log === "changes" ? "changes" : "calls";
  const logs = useRef<HTMLDivElement>(null);
  // A deleted tool still has its calls.
  const tools = [...(useAll<ToolView>("/tools").data ?? []).map(({ name }) => name), tool];

  function showFailures(outcome: string): void {
    change({ outcome, log: "" });
    logs.current?.scrollIntoView();
  }

  const actions = (
    <>
      <Select<string>
        label="Tool"
        options={{ "": "All tools", ...Object.fromEntries(tools.filter(Boolean).map((name) => [name, name])) }}
        value={tool}
        onChange={(tool) => change({ tool })}
      />
      <Select label="Period" options={RANGES} value={range} onChange={(range) => change({ range })} />
    </>
  );
  return (
    <Page title="Activity" description="How your tools are doing, and who changed what." actions={actions}>
      {!chosen.conversation && <Overview range={range} tool={tool} onCode={showFailures} />}
      <div ref={logs} className="activity-logs">
        <Tabs label="Logs" tabs={LOGS} value={log} onChange={(log) => change({ log })}>
          {log === "calls" ? <CallLog /> : <ChangeLog />}
        </Tabs>
      </div>
    </Page>
  );
}
