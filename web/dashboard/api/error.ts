import type { ProblemDocument } from "../../../src/api/common.js";

export type Issue = ProblemDocument["issues"][number];

/** A refusal by the server, or a failure to reach it (status 0). */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly issues: Issue[];

  constructor({ status, code, detail, issues }: Omit<ProblemDocument, "type" | "title">) {
    super(detail);
    this.status = status;
    this.code = code;
    this.issues = issues;
  }
}

export function unreachable(): ApiError {
  const detail = "The server cannot be reached. Check your connection and try again.";
  return new ApiError({ status: 0, code: "unreachable", detail, issues: [] });
}

export async function errorOf(response: Response): Promise<ApiError> {
  if (response.headers.get("content-type")?.includes("problem+json")) return new ApiError(await response.json());
  const { status } = response;
  const detail = `The server, or a proxy in front of it, answered ${status}. Try again shortly.`;
  return new ApiError({ status, code: "bad_gateway", detail, issues: [] });
}

/** A refusal made here, shown as the server's would be. */
export function invalid(issues: Issue[], code = "invalid_request"): ApiError {
  const detail = issues.map(({ message }) => message).join(" ");
  return new ApiError({ status: 422, code, detail, issues });
}
