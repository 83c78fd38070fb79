import { History, X } from "lucide-react";
import type { ReactNode } from "react";
import type { ChangeView } from "../../../../src/api/audit.js";
import { usePaged } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { sentenceCase, Time } from "../../kit/format.js";
import { Loaded } from "../../kit/loaded.js";
import { Empty } from "../../kit/status.js";
import { type Column, Table } from "../../kit/table.js";
import { useUrlFilters } from "../../kit/url-filters.js";
import { PeriodFilter, usePeriod } from "./period.js";

const FIELDS = ["action", "subject", "actor"] as const;
const HEADERS = { action: "Change", subject: "Of", actor: "By" };

function inWords(field: (typeof FIELDS)[number], value: string): string {
  return field === "action" ? sentenceCase(value.replace(".", " ")) : value;
}

export function ChangeLog(): ReactNode {
  const [chosen, change] = useUrlFilters(FIELDS);
  const { query, paging } = usePaged<ChangeView>("/audit/changes", { query: { ...chosen, ...usePeriod() } });
  const columns: Column<ChangeView>[] = [
    ...FIELDS.map((field) => ({
      header: HEADERS[field],
      cell: ({ [field]: value }: ChangeView) =>
        value && (
          <button
            type="button"
            className="activity-value"
            title="Show only these"
            onClick={() => change({ [field]: value })}
          >
            {inWords(field, value)}
          </button>
        ),
    })),
    { header: "Time", kind: "number", cell: ({ time }) => <Time at={time} /> },
  ];
  const empty = (
    <Empty icon={History} title="No changes to show">
      Who changed a tool, a secret or a member, and who acted as a visitor, is logged here.
    </Empty>
  );
  return (
    <>
      <div className="row">
        <PeriodFilter />
        {FIELDS.filter((field) => chosen[field]).map((field) => (
          <Button key={field} icon={X} title="Remove this filter" onClick={() => change({ [field]: "" })}>
            <span className="activity-chip truncate">{inWords(field, chosen[field])}</span>
          </Button>
        ))}
      </div>
      <Loaded query={query}>
        {({ data }) => <Table label="Changes" rows={data} rowKey={({ id }) => id} {...{ columns, empty, paging }} />}
      </Loaded>
    </>
  );
}
