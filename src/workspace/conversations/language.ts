import { phrasesFor } from "../../assistant/phrases/index.js";
import type { Database } from "../../store/database.js";
import { readWorkspace } from "../settings/workspace.js";
import type { Conversation } from "./conversation.js";

/** In the language that the assistant speaks in this conversation. */
export async function phrasesIn(db: Database, conversation: Conversation): Promise<ReturnType<typeof phrasesFor>> {
  const { languages } = (await readWorkspace(db, conversation.workspace_id)).settings;
  return phrasesFor([conversation.language ?? "", ...languages], conversation.channel);
}
