import type { History, TeamWait } from "../../protocol/history.js";
import { canonical, type JsonObject } from "../../protocol/json.js";
import type { Confirmation } from "../../protocol/turn-event.js";
import type { Visitor } from "../../protocol/visitor.js";
import type { TurnFacts } from "../turn-view.js";
import { digestAsUuid, keyInDoubt } from "./approval.js";

/** The id under which the team's approval of a request is claimed. */
export function decisionId(requestId: string): string {
  return digestAsUuid(["team", requestId]);
}

/** The `Idempotency-Key` with which an approved request is sent. */
export function decisionKey(history: History, { id, tool, arguments: args }: Confirmation): string {
  return keyInDoubt(history, tool, args) ?? decisionId(id);
}

/** The request for this very call that is with the team, if there is one. */
export function requestWithTeam({ waiting }: TurnFacts, tool: string, args: JsonObject): Confirmation | undefined {
  return waiting.team?.find((request) => request.tool === tool && canonical(request.arguments) === canonical(args));
}

/** What history keeps of a request. */
export function teamWaitOf(id: string, visitor: Visitor | undefined): TeamWait {
  const [proof] = proofsOf(visitor);
  return { id, ...(proof && { visitor: proof }) };
}

/** Whether the visitor is now proven to be somebody other than the one who made the request. */
export function isAnotherVisitor(history: History, requestId: string, visitor: Visitor | undefined): boolean {
  const entry = history.find((one) => one.role === "tool" && one.team?.id === requestId);
  const asker = entry?.role === "tool" && entry.team?.visitor;
  return !!asker && !!visitor?.verified && !proofsOf(visitor).includes(asker);
}

function proofsOf(visitor: Visitor | undefined): string[] {
  return visitor?.verified
    ? [visitor.email, visitor.phone, visitor.id].flatMap((one) => (one ? digestAsUuid(one) : []))
    : [];
}

/** What a model reads of a call that needs a team where there is none, so that it promises no decision. */
export function needsTeamText(text: string, reason = ""): string {
  return `${text} Nobody has been asked. ${reason}`.trim();
}
