import { Download, ScrollText, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { AuditEntryView } from "../../../../src/api/audit.js";
import { FAILURE_CODES } from "../../../../src/protocol/result.js";
import type { Channel } from "../../../../src/protocol/visitor.js";
import { send } from "../../api/client.js";
import { useAction, usePaged } from "../../api/queries.js";
import { CHANNEL_NAMES } from "../../conversation/names.js";
import { Outcome } from "../../conversation/outcome.js";
import { Button } from "../../kit/button.js";
import { download } from "../../kit/download.js";
import { Select } from "../../kit/filters.js";
import { duration, Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Empty } from "../../kit/status.js";
import { type Column, Table } from "../../kit/table.js";
import { useUrlFilters } from "../../kit/url-filters.js";
import { CallDetails, KIND_NAMES } from "./call-details.js";
import { PeriodFilter, usePeriod } from "./period.js";

const OUTCOMES = {
  "": "Any outcome",
  ok: "OK",
  failed: "Any failure",
  ...Object.fromEntries(FAILURE_CODES.map((code) => [code, code])),
};

function columnsOf(open: (call: AuditEntryView) => void): Column<AuditEntryView>[] {
  return [
    {
      header: "Tool",
      cell: (call) => (
        <button type="button" className="row-link" onClick={() => open(call)}>
          {call.tool}
        </button>
      ),
    },
    { header: "Outcome", cell: ({ code }) => <Outcome code={code} /> },
    { header: "Caller", secondary: true, cell: ({ kind }) => KIND_NAMES[kind] },
    { header: "Channel", secondary: true, cell: ({ channel }) => CHANNEL_NAMES[channel as Channel] },
    { header: "HTTP", kind: "number", secondary: true, cell: ({ status }) => status },
    { header: "Took", kind: "number", secondary: true, cell: ({ durationMs }) => duration(durationMs) },
    { header: "Time", kind: "number", cell: ({ time }) => <Time at={time} /> },
  ];
}

export function CallLog(): ReactNode {
  const [{ outcome, ...chosen }, change] = useUrlFilters(["tool", "outcome", "kind", "channel", "conversation"]);
  const filter = { ...chosen, ...usePeriod(), [["ok", "failed"].includes(outcome) ? "outcome" : "code"]: outcome };
  const { query, paging } = usePaged<AuditEntryView>("/audit", { query: filter });
  const [open, setOpen] = useState<AuditEntryView>();
  const save = useAction(async () => {
    const response = await send("GET", "/audit/export", { query: filter });
    download("audit.csv", await response.blob());
  });

  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={ScrollText} title="No call matches these filters" />
  ) : (
    <Empty icon={ScrollText} title="No calls yet">
      Every call of a tool is logged here, whether the assistant, a test, the HTTP API or MCP made it.
    </Empty>
  );
  return (
    <>
      <div className="row activity-filters">
        <Select<string>
          label="Outcome"
          options={OUTCOMES}
          value={outcome}
          onChange={(outcome) => change({ outcome })}
        />
        <Select<string>
          label="Caller"
          options={{ "": "Any caller", ...KIND_NAMES }}
          value={chosen.kind}
          onChange={(kind) => change({ kind })}
        />
        <Select<string>
          label="Channel"
          options={{ "": "Any channel", ...CHANNEL_NAMES }}
          value={chosen.channel}
          onChange={(channel) => change({ channel })}
        />
        <PeriodFilter />
        {chosen.conversation && (
          <Button icon={X} title="Remove this filter" onClick={() => change({ conversation: "" })}>
            One conversation
          </Button>
        )}
        <Button icon={Download} busy={save.busy} onClick={() => save.run()}>
          Export CSV
        </Button>
      </div>
      <Loaded query={query}>
        {({ data }) => (
          <Table
            label="Calls"
            columns={columnsOf(setOpen)}
            rows={data}
            rowKey={({ id }) => id}
            {...{ empty, paging }}
          />
        )}
      </Loaded>
      {open && <CallDetails call={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}
