import type { Change } from "./change.js";
import { appendHistory } from "./history.js";
import { postMessage } from "./messages.js";
import { phrase } from "./phrases.js";

/** Cancels an approval, by default the open one, and tells the visitor that nothing was done. */
export async function cancelApproval(
  change: Change,
  id: string | null = change.conversation.approval_id,
): Promise<void> {
  if (id === null) return;
  const text = await phrase(change, "nothingDone");
  await appendHistory(change, [{ role: "assistant", content: text, cancels: id }]);
  await postMessage(change, { role: "assistant", text, cancels: id });
}
