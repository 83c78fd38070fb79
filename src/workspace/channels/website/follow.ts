import type { ConversationEvent, Message } from "../../../api/messages.js";
import type { WidgetStreamRequest } from "../../../api/website.js";
import type { WidgetEvent } from "../../../api/widget.js";
import { questionsIn } from "../../../protocol/suggested-questions.js";
import { conversationTopic } from "../../conversations/change.js";
import { visitorOf } from "../../conversations/conversation.js";
import { type Follower, followConversation } from "../../conversations/live/follow.js";
import { noteArrival, type Setting, visibleTo } from "../../conversations/sender.js";
import { endOfQueue } from "../../conversations/turns/queue.js";
import { oneAtATime } from "../../one-at-a-time.js";
import type { Services } from "../../services.js";
import { readEarlier } from "./earlier.js";
import { guarding } from "./guard.js";
import { hasRules } from "./proactive-rules.js";
import { type Visit, whileAdmitted } from "./site.js";

const NO_DRAFT = new Set<ConversationEvent["type"]>(["status", "deleted", "turn_silent"]);

/**
 * Sends a widget what its visitor may see, and then each change. Drafts are left out, since a reply is streamed to the
 * request that asked for it, except those of the turn that this arrival's own proof has set going.
 */
export async function followVisit<To extends Follower<WidgetEvent>>(
  services: Services,
  visit: Visit,
  { seen, locale, ...setting }: Setting & Pick<WidgetStreamRequest, "seen" | "locale">,
  open: () => To,
): Promise<To> {
  const { store, settings } = services;
  const { arrival, agent, workspace } = visit;
  const proactive = await hasRules(services, workspace);
  const resumed = await noteArrival(services, arrival, setting);
  const { conversation, thread } = (await visibleTo(store, arrival)) ?? {};
  const to = open();
  whileAdmitted(services, visit, to);
  const inOrder = oneAtATime(to);

  inOrder(async () => {
    const visitor = conversation ? visitorOf(conversation) : arrival.visitor;
    const { messages, unfinished } = await readEarlier(store, arrival, visitor, conversation?.id);
    const { allowed_origins: _, ...look } = agent.widget;
    const follows = conversation !== undefined || unfinished.length > 0;
    const last = !resumed && conversation?.status === "open" && (await endOfQueue(store.db, conversation.id, "desc"));
    // The team's decision is no reply, and would never end the draft that the widget shows.
    const answering = !!last && !JSON.parse(last.input).team;
    to.send({
      type: "welcome",
      look,
      suggested_questions: questionsIn(agent, locale),
      proactive,
      follows,
      answering,
      longest_message: settings.limits.message_characters,
      signed_in: (thread?.proven_until && visitor?.email) || null,
      conversation: conversation?.id ?? null,
      last_seq: conversation?.last_seq ?? 0,
      earlier: messages.map(forVisitor),
    });
    // The widget connects again, and is then sent the follow-up among the earlier messages.
    for (const id of unfinished) to.onClose(store.feed.subscribe(conversationTopic(id), to.end));
    if (!follows) to.end();
  });
  if (!conversation) return to;

  const guard = guarding(services, arrival, conversation, to, inOrder);
  let drafted: string | undefined;
  const pass = (event: ConversationEvent): void => {
    if (event.type === "turn_started") drafted = event.turn_id;
    if (event.type === "message") guard({ ...event, message: forVisitor(event.message) });
    else if (NO_DRAFT.has(event.type) || (resumed && drafted === resumed)) guard(event);
  };
  const after = seen?.conversation === conversation.id ? seen.seq : 0;
  followConversation(store, conversation.id, after, { send: pass, end: () => inOrder(to.end), onClose: to.onClose });
  return to;
}

function forVisitor({ member_id: _, ...message }: Message): Message {
  return message;
}
