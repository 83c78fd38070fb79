import type { TeamDecision } from "../../../protocol/team-request.js";
import { isBudgetSpent } from "../../agents/usage.js";
import type { Services } from "../../services.js";
import { readWorkspace, type Workspace } from "../../settings/workspace.js";
import { type Conversation, findConversation, visitorOf } from "../conversation.js";
import { readHistory } from "../history.js";
import { findRow, type RequestRow, requestOf } from "../team-requests/stored-request.js";
import { type Answerer, answererFor } from "./assistant.js";
import type { Attempt, Outcome } from "./attempt.js";
import { commitTurn } from "./commit.js";
import { Draft } from "./draft.js";
import { isLost, takeLease } from "./lease.js";
import { endOfQueue, MOST_ATTEMPTS, type QueuedTurn, type TurnInput } from "./queue.js";
import { giveUp, leftoversOf, recover } from "./recover.js";
import { splitBurst } from "./split-burst.js";
import { storeJob } from "./stored-job.js";
import { approvalsOf } from "./writes.js";

/** Answers a conversation's oldest unanswered message. Gives the time at which the next one is due. */
export async function runNextTurn(services: Services, id: string): Promise<number | undefined> {
  const { db, unsynced, now } = services.store;
  const next = await endOfQueue(db, id, "asc");
  if (!next || next.due_at > now()) return next?.due_at;
  const queued = await unsynced((held) => takeLease(held, next.id));
  const conversation = await findConversation(db, id);
  if (!queued || !conversation) return now();

  const startedAt = now();
  const attempt = await beginAttempt(services, conversation, queued);
  try {
    const outcome = await outcomeOf(attempt, await readWorkspace(db, conversation.workspace_id));
    await attempt.draft.sent();
    await commitTurn(attempt, outcome);
    services.metrics?.turn((now() - startedAt) / 1000, answeredBy(outcome));
  } catch (error) {
    if (!isLost(error)) throw error;
  }
  return (await endOfQueue(db, id, "asc"))?.due_at;
}

function answeredBy({ trace, failed }: Outcome): string {
  if (!trace) return failed ? "failed" : "recovery";
  return trace.usage.requests > 0 && !trace.fallback ? "model" : "engine";
}

async function beginAttempt(services: Services, conversation: Conversation, queued: QueuedTurn): Promise<Attempt> {
  const { store } = services;
  const input: TurnInput = JSON.parse(queued.input);
  const { language, time_zone: timeZone, screen, url, page } = input;
  const { id, channel } = conversation;
  const userToken = store.vault.open("queued_turns", queued.id, queued.sealed) || undefined;
  const decided = input.team ? await findRow(store.db, input.team) : undefined;
  // A request is carried out for the visitor who said yes, whoever has the conversation now.
  const visitor = visitorOf(decided ?? conversation);
  const context = { conversationId: id, channel, visitor, language, timeZone, screen, url, page, userToken };
  const history = await readHistory(services, id);
  const draft = new Draft(store, queued, !decided);
  return { services, queued, input, conversation, history, context, draft, decided, jobs: [] };
}

async function outcomeOf(attempt: Attempt, workspace: Workspace): Promise<Outcome> {
  const { services, queued, conversation } = attempt;
  const leftovers = queued.attempt > 1 ? await leftoversOf(attempt) : [];
  if (leftovers.length === 0 && queued.attempt > MOST_ATTEMPTS) return giveUp(attempt, workspace);
  const answerer = await answererFor(services, workspace, conversation.agent_id);
  attempt.draft.keptFromPage = answerer.keptFromPage;
  attempt.tools = answerer.tools;
  attempt.context.agent = answerer.agent.name;
  return leftovers.length > 0 ? recover(attempt, workspace, answerer, leftovers) : answer(attempt, answerer);
}

async function answer(attempt: Attempt, answerer: Answerer): Promise<Outcome> {
  const { assistant, options, tools } = answerer;
  const { services, conversation, history, context, draft } = attempt;
  const engineOnly = options.model && (await isBudgetSpent(services, conversation.workspace_id));
  await splitBurst(attempt, answerer, !!options.model && !engineOnly);
  const { text, confirm, resume, inReplyTo } = attempt.input;
  const drawsChoices = attempt.input.draws_choices ?? showsChoicesItself(conversation);
  const turn = await assistant.reply({
    text,
    confirm,
    resume,
    team: attempt.decided && decisionOn(attempt.decided),
    hasTeam: true,
    inReplyTo,
    history,
    context,
    engineOnly,
    drawsChoices,
    approvals: approvalsOf(attempt),
    showRawResults: conversation.origin === "playground",
    onEvent: (event) => draft.add(event),
    onJob: (job) => storeJob(attempt, job, tools.stored.get(job.tool)?.profile.revision ?? ""),
  });
  const { calls, trace, teamRequest, history: extended, ...said } = turn;
  const reply = { ...said, ...(said.choices && !drawsChoices && { numbered: true as const }) };
  if (engineOnly) trace.fallback = "The workspace has used its tokens for today.";
  return { reply, calls, trace, teamRequest, entries: extended.slice(history.length) };
}

/** Email has no buttons, and Instagram has none on a computer. They get a numbered list, as a caller of the API does. */
function showsChoicesItself({ origin, channel }: Conversation): boolean {
  return origin === "playground" || (origin === "channel" && channel !== "email" && channel !== "instagram");
}

function decisionOn(row: RequestRow): TeamDecision {
  const decision = row.status === "approved" || row.status === "declined" ? row.status : "lapsed";
  return { request: requestOf(row), decision, note: row.note ?? undefined };
}
