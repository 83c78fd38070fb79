import { STATUS_CODES } from "node:http";
import type { Logger } from "pino";
import type { ProblemDocument } from "../../api/common.js";
import { Problem } from "../../workspace/problem.js";

/** The database is away or full. 08 and 53 and 57 are PostgreSQL's classes for that. */
const STORE_AWAY =
  /^(?:SQLITE_(?:FULL|BUSY|IOERR)|ECONN|EPIPE|ETIMEDOUT|08|53|57)|^Connection terminated|^timeout exceeded|not queryable/;
const NUL_IN_TEXT = "22021";

export function problemOf(error: unknown, log: Logger, requestId: string): Problem {
  if (error instanceof Problem) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === NUL_IN_TEXT) return new Problem(422, "invalid_request", "Text cannot hold the NUL character.");
  log.error({ err: error, requestId }, "request failed");
  if (STORE_AWAY.test(code ?? message)) {
    return new Problem(
      503,
      "store_unavailable",
      "The database is unavailable or its disk is full. Try again shortly.",
      { retryAfterMs: 1000 },
    );
  }
  return new Problem(500, "internal_error", `Something went wrong. The server's log has it under ${requestId}.`);
}

export function documentOf({ status, code, message, issues }: Problem): ProblemDocument {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail: message, code, issues };
}

export function problemResponse(problem: Problem): Response {
  const { status, retryAfterMs } = problem;
  const headers: Record<string, string> = { "content-type": "application/problem+json", "cache-control": "no-store" };
  if (retryAfterMs) headers["retry-after"] = String(Math.ceil(retryAfterMs / 1000));
  if (status === 401) headers["www-authenticate"] = "Bearer";
  return new Response(JSON.stringify(documentOf(problem)), { status, headers });
}
