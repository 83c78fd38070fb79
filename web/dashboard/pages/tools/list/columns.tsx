import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ListedToolView } from "../../../../../src/api/tools.js";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { path } from "../../../api/client.js";
import { duration, percent } from "../../../kit/format.js";
import { Badge } from "../../../kit/status.js";
import type { Column } from "../../../kit/table.js";
import { AUDIENCES, causeOfPause } from "../audiences.js";
import { titleOf } from "../draft.js";
import { Endpoint } from "../endpoint.js";
import { ToolMenu } from "../tool-menu.js";

export const STATUSES = { active: "Active", paused: "Paused", over_plan: "Not in plan" };
const TONES = { active: "success", paused: "neutral", over_plan: "warning" } as const;
const WORRYING_ERROR_RATE = 0.1;
const NONE = <span className="muted">–</span>;

export const COLUMNS: Column<ListedToolView>[] = [
  {
    header: "Tool",
    cell: (tool) => (
      <div className="tool-cell">
        <div className="row">
          <Link href={path`/tools/${tool.name}`} className="row-link truncate">
            {titleOf(tool)}
          </Link>
          {effectOf(tool) === "write" && <Badge>Writes</Badge>}
          <Badge tone={tool.access === "anyone" && tool.access_required ? "warning" : "neutral"}>
            {AUDIENCES[tool.access].badge}
          </Badge>
        </div>
        <Endpoint method={tool.method} url={tool.url} />
        {tool.paused_reason && <p className="field-warning">{causeOfPause(tool.paused_reason)}</p>}
      </div>
    ),
  },
  { header: "Status", cell: ({ status }) => <Badge tone={TONES[status]}>{STATUSES[status]}</Badge> },
  {
    header: "Calls",
    kind: "number",
    secondary: true,
    cell: ({ stats }) => (stats.calls ? stats.calls.toLocaleString() : NONE),
  },
  {
    header: "Error rate",
    kind: "number",
    secondary: true,
    cell({ stats: { calls, error_rate } }): ReactNode {
      if (calls === 0) return NONE;
      return error_rate < WORRYING_ERROR_RATE ? (
        percent(error_rate)
      ) : (
        <Badge tone="danger">{percent(error_rate)}</Badge>
      );
    },
  },
  {
    header: "Median time",
    kind: "number",
    secondary: true,
    cell: ({ stats }) => (stats.p50_ms === null ? NONE : duration(stats.p50_ms)),
  },
  { header: "Actions", kind: "actions", cell: (tool) => <ToolMenu tool={tool} /> },
];
