import type { ReactNode } from "react";
import { Notice } from "../../kit/status.js";
import { useCan, useMe } from "../../session/me.js";

function useHasTools(): boolean {
  return useMe().workspace.plan !== "free";
}

export function useCanAddTools(): boolean {
  const hasTools = useHasTools();
  return useCan("agent:update") && hasTools;
}

export function PlanNotice(): ReactNode {
  if (useHasTools()) return null;
  return (
    <Notice tone="warning" title="The free plan has no custom tools">
      Tools that you have made are kept, but the assistant does not use them. Whoever runs this server can change the
      plan.
    </Notice>
  );
}
