import type { ReactNode } from "react";
import type { Activity, ActivityQuery } from "../../../../src/api/audit.js";
import type { Usage } from "../../../../src/api/conversations.js";
import { useApi } from "../../api/queries.js";
import { counted, duration, percent } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Panel } from "../../kit/page.js";
import { Badge } from "../../kit/status.js";
import { Chart } from "./chart.js";
import { Failures } from "./failures.js";

const EVERY_MS = 30_000;
/** Tokens are counted by the day, so the shortest chart of them is a week. */
const USAGE_DAYS: Record<string, number> = { "30d": 30, "90d": 90 };
const STEPS = {
  hour: new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" }),
  day: new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" }),
};
const whole = (value: number): string => value.toLocaleString();

function Tokens({ days }: { days: number }): ReactNode {
  const usage = useApi<Usage>("/usage", { query: { days }, every: EVERY_MS, keepLast: true });
  const rows = usage.data?.data ?? [];
  const total = rows.reduce((sum, day) => sum + day.input_tokens + day.output_tokens, 0);
  const turns = rows.reduce((sum, day) => sum + day.turns, 0);
  return (
    <Panel
      title="Tokens"
      description={`${counted(total, "token")} in ${counted(turns, "turn")} · all tools, last ${days} days`}
      actions={rows.at(-1)?.budget_spent && <Badge tone="warning">Today's budget is spent</Badge>}
    >
      <Loaded query={usage}>
        {({ data }) => (
          <Chart
            title="Tokens"
            kind="bars"
            labels={data.map(({ day }) => STEPS.day.format(new Date(day)))}
            series={[
              { name: "In", tone: "accent", values: data.map((day) => day.input_tokens) },
              { name: "Out", tone: "success", values: data.map((day) => day.output_tokens) },
            ]}
            format={whole}
            empty="No model was asked in this period."
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Totals({ total: { calls, error_rate, p50_ms, p95_ms } }: Pick<Activity, "total">): ReactNode {
  const figures = {
    Calls: whole(calls),
    "Error rate": calls > 0 ? percent(error_rate) : "–",
    "Median (p50)": p50_ms === null ? "–" : duration(p50_ms),
    "Slow calls (p95)": p95_ms === null ? "–" : duration(p95_ms),
  };
  return (
    <dl className="activity-totals">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name} className="panel">
          <dt className="muted">{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Overview({ range, tool, onCode }: ActivityQuery & { onCode(code: string): void }): ReactNode {
  const activity = useApi<Activity>("/audit/activity", { query: { range, tool }, every: EVERY_MS, keepLast: true });
  return (
    <Loaded query={activity}>
      {({ step, total, series }) => {
        const labels = series.map(({ start }) => STEPS[step].format(new Date(start)));
        return (
          <>
            <Totals total={total} />
            <div className="activity-charts">
              <Panel title="Calls" description={`By the ${step}`}>
                <Chart
                  title="Calls"
                  kind="bars"
                  labels={labels}
                  series={[
                    { name: "OK", tone: "accent", values: series.map(({ calls, failures }) => calls - failures) },
                    { name: "Failed", tone: "danger", values: series.map(({ failures }) => failures) },
                  ]}
                  format={whole}
                  empty="No tool was called in this period."
                />
              </Panel>
              <Panel title="Latency" description="Of the calls that were sent">
                <Chart
                  title="Latency"
                  kind="lines"
                  labels={labels}
                  series={[
                    { name: "p50", tone: "accent", values: series.map(({ p50_ms }) => p50_ms) },
                    { name: "p95", tone: "warning", values: series.map(({ p95_ms }) => p95_ms) },
                  ]}
                  format={duration}
                  empty="No call was sent in this period."
                />
              </Panel>
              <Panel
                title="Failures by code"
                description={total.failures > 0 ? "Choose one to see its calls" : "Why calls did not work"}
              >
                <Failures byCode={total.failures_by_code} onChoose={onCode} />
              </Panel>
              <Tokens days={USAGE_DAYS[range] ?? 7} />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
