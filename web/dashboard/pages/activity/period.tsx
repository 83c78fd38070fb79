import type { ReactNode } from "react";
import { useUrlFilters } from "../../kit/url-filters.js";

const ENDS = { from: "From", to: "To" } as const;

function midnight(day: string, daysLater: number): string | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return date.toJSON() ?? undefined;
}

/** The chosen days, both included and in the reader's time zone, as the API's moments. */
export function usePeriod(): { from?: string; to?: string } {
  const [{ from, to }] = useUrlFilters(["from", "to"]);
  return { from: from && midnight(from, 0), to: to && midnight(to, 1) };
}

export function PeriodFilter(): ReactNode {
  const [days, change] = useUrlFilters(["from", "to"]);
  return (["from", "to"] as const).map((end) => (
    <label key={end} className="row">
      <span className="muted">{ENDS[end]}</span>
      <input
        type="date"
        className="input filter"
        max="9998-12-31"
        value={days[end]}
        onChange={({ target }) => change({ [end]: target.value })}
      />
    </label>
  ));
}
