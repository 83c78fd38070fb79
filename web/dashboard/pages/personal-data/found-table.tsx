import type { ReactNode } from "react";
import type { FoundConversation } from "../../../../src/api/visitors.js";
import { path } from "../../api/client.js";
import { CHANNEL_NAMES } from "../../conversation/names.js";
import { Time } from "../../kit/format.js";
import { type Column, Table, useSlice } from "../../kit/table.js";

interface FoundTableProps {
  label: string;
  rows: FoundConversation[];
  /** With these two, each row has a box to tick. */
  ticked?: string[];
  onTick?(ticked: string[]): void;
}

const COLUMNS: Column<FoundConversation>[] = [
  {
    header: "Conversation",
    cell: ({ id, channel, created_at }) => (
      <a href={path`/inbox/${id}`} target="_blank" rel="noreferrer">
        {CHANNEL_NAMES[channel]}, <Time at={created_at} exact />
      </a>
    ),
  },
  { header: "Visitor id", secondary: true, cell: ({ visitor }) => <code>{visitor?.id}</code> },
  { header: "Messages", kind: "number", secondary: true, cell: ({ last_seq }) => last_seq.toLocaleString() },
];

/** Conversations that a search has found. Each opens in a new tab, so that the ticks stay. */
export function FoundTable({ label, rows, ticked, onTick }: FoundTableProps): ReactNode {
  const slice = useSlice(rows, "", 10);
  const tick: Column<FoundConversation> | undefined = ticked && {
    header: "Export",
    cell: (row) => (
      <input
        type="checkbox"
        aria-label={`Export conversation ${rows.indexOf(row) + 1} of ${rows.length}`}
        checked={ticked.includes(row.id)}
        onChange={({ target }) => onTick?.(target.checked ? [...ticked, row.id] : ticked.filter((id) => id !== row.id))}
      />
    ),
  };
  const columns = tick ? [...COLUMNS, tick] : COLUMNS;
  return <Table label={label} columns={columns} rowKey={({ id }) => id} empty={null} {...slice} />;
}
