import type { Issue } from "../tool/invalid-tool.js";

/** A refusal that the caller can act on. The HTTP API sends it as a problem document, and the CLI prints it. */
export class Problem extends Error {
  readonly status: number;
  readonly code: string;
  readonly issues: Issue[];
  readonly retryAfterMs?: number;

  constructor(status: number, code: string, detail: string, more: { issues?: Issue[]; retryAfterMs?: number } = {}) {
    super(detail);
    this.status = status;
    this.code = code;
    this.issues = more.issues ?? [];
    this.retryAfterMs = more.retryAfterMs;
  }
}

export function invalid(issues: Issue[], code = "invalid_request"): Problem {
  const detail = issues.slice(0, 3).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  return new Problem(422, code, detail.join(" "), { issues: issues.slice(0, 100) });
}

/** Also the answer for another workspace's row, so that nobody learns that it exists. */
export function notFound(what: string): Problem {
  return new Problem(404, "not_found", `There is no such ${what}.`);
}
