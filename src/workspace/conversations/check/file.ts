import type { CheckFile, Reply } from "../../../api/messages.js";
import type { TurnCall } from "../../../assistant/assistant-interface.js";
import type { Visitor } from "../../../protocol/visitor.js";
import type { Database } from "../../../store/database.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import { readWorkspace } from "../../settings/workspace.js";
import { toYaml } from "../../to-yaml.js";
import { toolsByName } from "../../tools/check-draft.js";
import { toolsOf } from "../../tools/workspace-tools.js";
import { type Conversation, readConversation, visitorOf } from "../conversation.js";
import { readMessages } from "../messages.js";
import type { TurnInput } from "../turns/queue.js";
import { findTurn, replyOf } from "../turns/stored-turn.js";
import { lookupNotice } from "./lookups.js";
import { type Mock, mockOf } from "./mock.js";

interface Exchange {
  say: string;
  input: TurnInput;
  reply: Reply;
}

const NAME_CHARACTERS = 60;

/** A check that expects what happened in this conversation, with the results that it got as mocks. */
export async function checkFileOf(
  services: Services,
  workspaceId: string,
  id: string,
  given?: string,
): Promise<CheckFile> {
  const { db } = services.store;
  const conversation = await readConversation(db, workspaceId, id);
  if (conversation.origin !== "playground")
    throw new Problem(409, "not_playground", "Only a Playground conversation keeps the results that a check needs.");
  const exchanges = await exchangesOf(db, conversation);
  const [first] = exchanges;
  if (!first) throw new Problem(409, "no_turns", "The assistant has not answered in this conversation yet.");

  const tools = toolsByName(await toolsOf(services, await readWorkspace(db, workspaceId)));
  const replies = exchanges.map(({ reply }) => reply);
  const mocks = new Map<string, Mock[]>();
  for (const { tool, result } of replies.flatMap(({ calls = [] }) => calls)) {
    const mock = mockOf(result, tools.get(tool)?.definition);
    if (mock) mocks.set(tool, [...(mocks.get(tool) ?? []), mock]);
  }
  const name = given?.trim() || first.say.trim().replace(/\s+/g, " ").slice(0, NAME_CHARACTERS).toWellFormed();
  const { language, time_zone, url, page } = first.input;
  const check = toYaml({
    name,
    ...identityOf(visitorOf(conversation)),
    channel: conversation.channel === "test" ? undefined : conversation.channel,
    screen: exchanges.find(({ reply }) => reply.trace?.screen)?.reply.trace?.screen,
    language,
    url,
    page,
    now: new Date(conversation.created_at).toISOString(),
    time_zone,
    mocks: mocks.size > 0 ? Object.fromEntries(mocks) : undefined,
    turns: exchanges.map(({ say, reply }, index) => {
      const picked = reply.choices?.find(({ label }) => label === exchanges[index + 1]?.say);
      return { say, expect: { ...expectationOf(reply), choices: picked?.label } };
    }),
  });
  const text = lookupNotice(replies, [...mocks.keys()], tools) + check;
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["check"];
  return { file: `${[...words.join("-")].slice(0, NAME_CHARACTERS).join("")}.yaml`, text };
}

/** Up to where a person came into it, since a check has nobody to play them. */
async function exchangesOf(db: Database, { id, last_seq }: Conversation): Promise<Exchange[]> {
  const exchanges: Exchange[] = [];
  for (const { role, text, turn_id = "" } of (await readMessages(db, id, 0, last_seq)).data) {
    if (role === "assistant") continue;
    const turn = await findTurn(db, id, turn_id);
    const reply = turn && replyOf(turn);
    if (!turn?.input || !reply || reply.handoff === "silent") break;
    exchanges.push({ say: text, input: JSON.parse(turn.input), reply });
    if (reply.calls?.some(({ result }) => !result.ok && result.code === "needs_team")) break;
  }
  return exchanges;
}

function identityOf(visitor: Visitor | undefined): object {
  return visitor?.verified ? { as: visitor.email ?? visitor.phone, claims: visitor.claims } : {};
}

function expectationOf({ calls = [], confirmation, needsVerification, trace }: Reply): object {
  if (confirmation) return { confirm: confirmation.tool, arguments: confirmation.arguments };
  const call = calls.at(-1);
  const code = call && resultOf(call);
  if (call && code === "refused_by_rule") return { refused: call.tool, arguments: call.arguments };
  if (call && code === "needs_team") return { team: call.tool, arguments: call.arguments };
  if (call) return { call: call.tool, arguments: call.arguments, result: code };
  if (needsVerification) return { verify: true };
  const step = trace?.steps.at(-1);
  return step?.action === "ask" || step?.gate === "question" ? { ask: true } : { no_call: true };
}

/** Named where a mock gives it again: a refusal by the API, or a call that never left. */
function resultOf({ result }: TurnCall): string | undefined {
  return !result.ok && (result.code === "http_error" || !mockOf(result)) ? result.code : undefined;
}
