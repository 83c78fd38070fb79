import { Plus, SearchX, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ListedToolView } from "../../../../../src/api/tools.js";
import { useAll } from "../../../api/queries.js";
import { LinkButton } from "../../../kit/button.js";
import { matches, SearchBox, Select } from "../../../kit/filters.js";
import { counted } from "../../../kit/format.js";
import { Loaded } from "../../../kit/loaded.js";
import { Page, Panel } from "../../../kit/page.js";
import { Empty } from "../../../kit/status.js";
import { Table, useSlice } from "../../../kit/table.js";
import { titleOf } from "../draft.js";
import { NEW_TOOL } from "../handover.js";
import { PlanNotice, useCanAddTools } from "../plan-notice.js";
import { COLUMNS, STATUSES } from "./columns.js";

const ALPHABET = new Intl.Collator(undefined, { numeric: true });

const ORDERS = {
  name: (one, other) => ALPHABET.compare(titleOf(one), titleOf(other)),
  calls: (one, other) => other.stats.calls - one.stats.calls,
  errors: (one, other) => other.stats.error_rate - one.stats.error_rate,
  edited: (one, other) => other.updated_at.localeCompare(one.updated_at),
} satisfies Record<string, (one: ListedToolView, other: ListedToolView) => number>;

export default function Tools(): ReactNode {
  const tools = useAll<ListedToolView>("/tools");
  const add = useCanAddTools() && (
    <LinkButton href={NEW_TOOL} variant="primary" icon={Plus}>
      New tool
    </LinkButton>
  );
  return (
    <Page
      title="Tools"
      description="Calls to your API that the assistant can make for a visitor."
      actions={Boolean(tools.data?.length) && add}
    >
      <PlanNotice />
      <Loaded query={tools}>
        {(all) =>
          all.length > 0 ? (
            <ToolTable all={all} />
          ) : (
            <Panel>
              <Empty icon={Wrench} title="No tools yet" action={add}>
                A tool is one HTTP request, such as looking up an order. Describe it once, and the assistant knows when
                to send it and what to ask first.
              </Empty>
            </Panel>
          )
        }
      </Loaded>
    </Page>
  );
}

function ToolTable({ all }: { all: ListedToolView[] }): ReactNode {
  const [search, setSearch] = useState("");
  const [status, setStatus] = useState("");
  const [order, setOrder] = useState<keyof typeof ORDERS>("name");
  const found = all
    .filter(
      (tool) =>
        (!status || tool.status === status) &&
        matches(search, tool.name, tool.display_name, tool.description, tool.url),
    )
    .sort(ORDERS[order]);
  const { rows, paging } = useSlice(found, [search, status, order].join());
  return (
    <div className="stack">
      <div className="row">
        <SearchBox label="Search tools" value={search} onChange={setSearch} />
        <Select label="Status" value={status} onChange={setStatus} options={{ "": "Any status", ...STATUSES }} />
        <Select
          label="Order"
          value={order}
          onChange={setOrder}
          options={{ name: "By name", calls: "Most calls", errors: "Most errors", edited: "Last edited" }}
        />
        <span className="hint tools-count" role="status">
          {counted(found.length, "tool")} · last 7 days
        </span>
      </div>
      <Table
        label="Tools"
        columns={COLUMNS}
        rows={rows}
        rowKey={({ name }) => name}
        paging={paging}
        empty={
          <Empty icon={SearchX} title="No tool matches">
            Try other words, or any status.
          </Empty>
        }
      />
    </div>
  );
}
