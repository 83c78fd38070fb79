import type { ReactNode } from "react";
import { RULED_CODES } from "../../../src/api/ruled-codes.js";
import { Badge } from "../kit/status.js";

/** How a call ended: well, or with this failure code. */
export function Outcome({ code }: { code?: string }): ReactNode {
  if (!code) return <Badge tone="success">OK</Badge>;
  if (RULED_CODES.includes(code)) return <Badge>{code}</Badge>;
  return <Badge tone={code === "outcome_unknown" ? "warning" : "danger"}>{code}</Badge>;
}
