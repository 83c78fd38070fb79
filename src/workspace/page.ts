import type { Page } from "../api/common.js";

/** Makes a page from a query that asked for one row more than `limit`. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  show: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit).map(show), next: last === undefined ? null : cursorOf(last) };
}
