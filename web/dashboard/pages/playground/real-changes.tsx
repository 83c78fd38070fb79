import type { ReactNode } from "react";
import type { ListedToolView } from "../../../../src/api/tools.js";
import { effectOf } from "../../../../src/protocol/effect.js";
import { useAll } from "../../api/queries.js";
import { Notice } from "../../kit/status.js";
import { titleOf } from "../tools/draft.js";

const NAMED = 3;

/** Stays above the message box whenever a tool could change something, since not every change waits for an approval. */
export function RealChanges({ channel }: { channel: string }): ReactNode {
  const tools = useAll<ListedToolView>("/tools").data ?? [];
  // The Test channel reaches paused tools too.
  const writes = tools.filter((tool) => effectOf(tool) === "write" && (tool.status === "active" || channel === "test"));
  if (writes.length === 0) return null;
  const unasked = writes.filter(({ confirm }) => confirm === false).map(titleOf);
  const more = unasked.length > NAMED ? ` and ${unasked.length - NAMED} more` : "";
  return (
    <div className="playground-real">
      <Notice tone="warning" title="Changes made here are real">
        They go to your API.
        {unasked.length > 0 && ` These do not ask first: ${unasked.slice(0, NAMED).join(", ")}${more}.`}
      </Notice>
    </div>
  );
}
