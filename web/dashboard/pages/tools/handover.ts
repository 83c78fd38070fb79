import { useEffect, useState } from "react";
import type { Draft } from "./draft.js";

/** What an import or an old revision gives the editor to begin with. In memory only, as it may hold secrets. */
export interface Handover {
  values: Draft;
  /** Arguments for the Test pane. */
  example?: Record<string, unknown>;
  notes?: string[];
}

export const NEW_TOOL = "/tools/new-tool";
export const NEW_TOOL_FORM = `${NEW_TOOL}/form`;

let waiting: Handover | undefined;

export function handOver(handover: Handover): void {
  waiting = handover;
}

export function useHandover(): Handover | undefined {
  const [taken] = useState(waiting);
  useEffect(() => {
    waiting = undefined;
  }, []);
  return taken;
}
