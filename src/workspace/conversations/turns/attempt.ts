import type { Reply } from "../../../api/messages.js";
import type { TurnCall, TurnContext } from "../../../assistant/assistant-interface.js";
import type { History } from "../../../protocol/history.js";
import type { TeamRequest } from "../../../protocol/team-request.js";
import type { Trace } from "../../../protocol/trace.js";
import type { Tables } from "../../../store/tables/index.js";
import type { Services } from "../../services.js";
import type { WorkspaceTools } from "../../tools/workspace-tools.js";
import type { Conversation } from "../conversation.js";
import type { RequestRow } from "../team-requests/stored-request.js";
import type { Draft } from "./draft.js";
import type { QueuedTurn, TurnInput } from "./queue.js";

/** One try at a queued turn, on this server. */
export interface Attempt {
  services: Services;
  queued: QueuedTurn;
  input: TurnInput;
  /** As it was when the attempt began. */
  conversation: Conversation;
  history: History;
  context: TurnContext;
  draft: Draft;
  /** The request whose decision this turn carries out. */
  decided?: RequestRow;
  /** Once they are loaded. */
  tools?: WorkspaceTools;
  /** The jobs that it started. The commit stores any that could not be stored at once. */
  jobs: Tables["jobs"][];
}

/** What an attempt has to commit. Its events are in the draft. */
export interface Outcome {
  reply: Omit<Reply, "turn_id" | "calls" | "trace">;
  entries: History;
  calls: TurnCall[];
  teamRequest?: TeamRequest;
  trace?: Trace;
  failed?: true;
}
