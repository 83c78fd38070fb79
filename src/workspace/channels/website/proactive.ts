import type { ProactiveRequest } from "../../../api/website.js";
import { countUse } from "../../../store/rate-limit.js";
import { DAY_MS } from "../../agents/usage.js";
import type { Change } from "../../conversations/change.js";
import { visitorOf } from "../../conversations/conversation.js";
import { findRepeated } from "../../conversations/messages.js";
import { inThread, type Setting, visibleTo } from "../../conversations/sender.js";
import { tell } from "../../conversations/tell.js";
import { findThread, identityOf, newcomer, threadId } from "../../conversations/thread.js";
import { answererFor } from "../../conversations/turns/assistant.js";
import { endOfQueue } from "../../conversations/turns/queue.js";
import type { Services } from "../../services.js";
import { rulesAt } from "./proactive-rules.js";
import type { Visit } from "./site.js";

/**
 * Calls a rule's tool as this visitor, and posts the rule's message with the card if there is something to show. Gives
 * that message's id. A visit has one call for each set of arguments, and one message for each rule.
 */
export async function runRule(
  services: Services,
  { workspace, agent, arrival }: Visit,
  { rule: ruleId, visit, ...setting }: Setting & Pick<ProactiveRequest, "rule" | "visit">,
): Promise<string | undefined> {
  const { store } = services;
  const rule = (await rulesAt(services, workspace, setting)).find(({ id }) => id === ruleId);
  const { conversation } = (await visibleTo(store, arrival)) ?? {};
  const thread = threadId(store, arrival);
  // To speak first to somebody who has not yet said who they are would end the conversation that they have.
  if (!rule || (!conversation && (await findThread(store.db, "id", thread)))) return undefined;

  const { assistant, tools, keptFromPage } = await answererFor(services, workspace, agent.id);
  const { url, page, time_zone: timeZone, user_token: userToken } = setting;
  const visitor = conversation ? visitorOf(conversation) : newcomer(store, arrival);
  const language = setting.language ?? conversation?.language ?? undefined;
  const where = { channel: arrival.channel, agent: agent.name, screen: rule.screen, url, page };
  const context = { ...where, visitor, language, timeZone, userToken, conversationId: conversation?.id };
  const tool = tools.toolbox.survey(context).offered.find(({ name }) => name === rule.tool);
  if (tool?.effect !== "read" || tool.confirm) return undefined;
  const key = store.vault.digest("proactive", JSON.stringify([thread, visit, rule.id, rule.arguments]));
  if ((await countUse(store.db, { key, limit: 1, windowMs: DAY_MS }, store.now())) > 0) return undefined;

  const result = await tools.toolbox.call(rule.tool, rule.arguments, context, { kind: "proactive" });
  if (!result.ok || result.empty || result.pending) return undefined;
  const { card, entries, events } = assistant.followUp({ tool: rule.tool, arguments: rule.arguments, result, context });
  const id = `proactive_${store.vault.digest("proactive", `${visit} ${rule.id}`).slice(0, 24)}`;
  return inThread(services, arrival, setting, async (change) => {
    const isSame = identityOf(store, visitorOf(change.conversation)) === identityOf(store, visitor);
    if (!isSame || (await isBusy(change)) || (await findRepeated(change, { id, role: "assistant" }))) return undefined;
    const fired = events.filter((event) => event.type === "event").filter(({ name }) => !keptFromPage.has(name));
    const said = entries.map((entry) => (entry.role === "assistant" ? { ...entry, content: rule.message } : entry));
    await tell(change, { id, text: rule.message, card, events: fired }, said, events);
    return id;
  });
}

/** Nothing speaks up while an answer, an approval or a person is awaited. */
async function isBusy({ tx, conversation: { id, status, approval_id } }: Change): Promise<boolean> {
  return status !== "open" || approval_id !== null || (await endOfQueue(tx, id, "asc")) !== undefined;
}
