import type { AuditEntryView, AuditFilter } from "../../api/audit.js";
import type { Database } from "../../store/database.js";
import { searchForCalls, showCall } from "./entries.js";
import { scanAudit } from "./scan.js";

const COLUMNS: (keyof AuditEntryView)[] = [
  "time",
  "tool",
  "revision",
  "channel",
  "kind",
  "code",
  "status",
  "durationMs",
  "requestId",
  "conversationId",
];
const ROWS_AT_ONCE = 2000;

/** What a spreadsheet would run, in full-width forms too. One that expects another separator ignores our quotes. */
const FORMULA = /(?<=^|[,;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

export async function* callsAsCsv(db: Database, workspaceId: string, filter: AuditFilter): AsyncGenerator<string> {
  yield csvLine(COLUMNS);
  for await (const rows of scanAudit(db, searchForCalls(workspaceId, filter), ROWS_AT_ONCE)) {
    const calls = rows.map(showCall);
    yield calls.map((call) => csvLine(COLUMNS.map((column) => call[column]))).join("");
  }
}

export function csvLine(values: (string | number | undefined)[]): string {
  const cells = values.map((value = "") => {
    const text = String(value).replace(FORMULA, "'");
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return `${cells.join()}\r\n`;
}
