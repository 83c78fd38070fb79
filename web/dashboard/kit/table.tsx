import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button.js";

/** A way to turn is left out where there is no such page. */
export interface Paging {
  previous?(): void;
  next?(): void;
}

export interface Column<Row> {
  header: string;
  cell(row: Row): ReactNode;
  /** `number` aligns right. `actions` is as narrow as it can be, and only screen readers get its header. */
  kind?: "number" | "actions";
  /** Left out on a phone. */
  secondary?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey(row: Row): string | number;
  empty: ReactNode;
  paging?: Paging & { summary?: string };
}

/** A link or button with the class `row-link` makes its whole row clickable. */
export function Table<Row>({ label, columns, rows, rowKey, empty, paging }: TableProps<Row>): ReactNode {
  if (rows.length === 0 && !paging?.previous) return <div className="table">{empty}</div>;
  return (
    <div className="table">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard */}
      <div className="table-scroll" tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map(({ header, kind, secondary }) => (
                <th key={header} scope="col" data-kind={kind} data-secondary={secondary}>
                  <span className={kind === "actions" ? "visually-hidden" : undefined}>{header}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={rowKey(row)}>
                {columns.map(({ header, cell, kind, secondary }) => (
                  <td key={header} data-kind={kind} data-secondary={secondary}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {paging && <Pager {...paging} />}
    </div>
  );
}

export function Pager({ previous, next, summary }: Paging & { summary?: string }): ReactNode {
  if (!previous && !next) return null;
  return (
    <div className="pager">
      <span className="muted grow">{summary}</span>
      <Button small icon={ChevronLeft} disabled={!previous} onClick={previous}>
        Previous
      </Button>
      <Button small disabled={!next} onClick={next}>
        Next
        <ChevronRight />
      </Button>
    </div>
  );
}

/** Pages through rows that are already here. A new `filter` starts again at the first page. */
export function useSlice<Row>(
  all: Row[],
  filter = "",
  size = 50,
): { rows: Row[]; paging: Paging & { summary: string } } {
  const [at, setAt] = useState({ filter, page: 0 });
  const last = Math.max(0, Math.ceil(all.length / size) - 1);
  const page = at.filter === filter ? Math.min(at.page, last) : 0;
  const rows = all.slice(page * size, (page + 1) * size);
  return {
    rows,
    paging: {
      previous: page > 0 ? () => setAt({ filter, page: page - 1 }) : undefined,
      next: page < last ? () => setAt({ filter, page: page + 1 }) : undefined,
      summary: `${page * size + 1}–${page * size + rows.length} of ${all.length.toLocaleString()}`,
    },
  };
}
