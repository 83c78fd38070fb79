import { phrasesFor } from "../../../assistant/phrases/index.js";
import type { Change } from "../../conversations/change.js";
import { postMessage } from "../../conversations/messages.js";
import { handBack, takeOver } from "../../conversations/team.js";

const TRANSFER = "Phone transfer";

/** Says whether the caller is still waiting. The inbox then shows that somebody has them. */
export async function beginTransfer(change: Change): Promise<boolean> {
  if (change.conversation.status !== "waiting") return false;
  await takeOver(change, { name: TRANSFER });
  return true;
}

/** Nobody picked up. Unless a member has stepped in meanwhile, the assistant goes on. */
export async function undoTransfer(change: Change, language: string): Promise<void> {
  if (change.conversation.member !== TRANSFER) return;
  await handBack(change);
  await postMessage(change, { role: "assistant", text: phrasesFor([language]).nobodyCame });
}
