import { type ReactNode, useId } from "react";
import type { Usage } from "../../../../src/api/conversations.js";
import { PLAN_TOOLS } from "../../../../src/api/plans.js";
import type { ListedToolView } from "../../../../src/api/tools.js";
import { useAll, useApi } from "../../api/queries.js";
import { counted, sentenceCase } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Facts, Panel } from "../../kit/page.js";
import { Badge, Notice } from "../../kit/status.js";
import { useMe } from "../../session/me.js";

const DAYS = 30;

export function PlanUse(): ReactNode {
  const { plan } = useMe().workspace;
  const tools = useAll<ListedToolView>("/tools");
  const usage = useApi<Usage>("/usage", { query: { days: DAYS } });
  const badge = <Badge tone="accent">{sentenceCase(plan)}</Badge>;
  return (
    <>
      <Panel title="Plan" description="Whoever runs this server sets the plan." actions={badge}>
        <Loaded query={tools}>
          {(all) => {
            const onScreens = all.filter(({ scope }) => scope === "screen").length;
            const over = all.filter(({ status }) => status === "over_plan").length;
            return (
              <>
                <Meter label="Tools offered everywhere" used={all.length - onScreens} limit={PLAN_TOOLS[plan].global} />
                <Meter label="Tools for particular screens" used={onScreens} limit={PLAN_TOOLS[plan].screen} />
                {over > 0 && <Notice tone="warning">Beyond the plan, and not offered: {counted(over, "tool")}.</Notice>}
              </>
            );
          }}
        </Loaded>
      </Panel>
      <Panel title="Model tokens" description="Past the daily budget, the built-in engine answers until midnight UTC.">
        <Loaded query={usage}>{(tokens) => <TokenUse {...tokens} />}</Loaded>
      </Panel>
    </>
  );
}

function TokenUse({ data, tokens_per_day }: Usage): ReactNode {
  const tokens = data.map((day) => day.input_tokens + day.output_tokens);
  const today = tokens.at(-1) ?? 0;
  const sum = (numbers: number[]): string => numbers.reduce((total, each) => total + each, 0).toLocaleString();
  return (
    <>
      <Meter label="Tokens today" used={today} limit={tokens_per_day} />
      {today >= tokens_per_day && <Notice tone="warning">Today's budget is spent, so no model is answering.</Notice>}
      <Facts
        facts={{
          [`Tokens in ${DAYS} days`]: sum(tokens),
          [`Replies in ${DAYS} days`]: sum(data.map(({ turns }) => turns)),
          "Days past the budget": data.filter(({ budget_spent }) => budget_spent).length,
        }}
      />
    </>
  );
}

function Meter({ label, used, limit }: { label: string; used: number; limit: number }): ReactNode {
  const id = useId();
  const limited = Number.isFinite(limit);
  return (
    <div className="stack tight">
      <div className="row">
        <span id={id} className="grow">
          {label}
        </span>
        <span className="muted">
          {used.toLocaleString()}
          {limited ? ` of ${limit.toLocaleString()}` : ", no limit"}
        </span>
      </div>
      {limited && limit > 0 && <progress aria-labelledby={id} value={used} max={limit} />}
    </div>
  );
}
