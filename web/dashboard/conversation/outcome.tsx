import type { ReactNode } from "react";
import { Badge } from "../kit/status.js";

/** How a call ended: well, or with this failure code. */
export function Outcome({ code }: { code?: string }): ReactNode {
  if (!code) return <Badge tone="success">OK</Badge>;
  return <Badge tone={code === "outcome_unknown" ? "warning" : "danger"}>{code}</Badge>;
}
