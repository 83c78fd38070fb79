import { pageOf } from "../../api/common.js";
import { conversationSchema, inboxQuery } from "../../api/conversations.js";
import { memberMessageSchema, messageSchema } from "../../api/messages.js";
import type { Caller } from "../../workspace/caller.js";
import { changeAsCaller } from "../../workspace/conversations/by-caller.js";
import type { Change } from "../../workspace/conversations/change.js";
import { readConversation, showConversation } from "../../workspace/conversations/conversation.js";
import { listConversations } from "../../workspace/conversations/inbox.js";
import { followInbox } from "../../workspace/conversations/live/follow.js";
import { handBack, replyAsMember, takeOver } from "../../workspace/conversations/team.js";
import { openEventStream } from "../http/event-stream.js";
import { type Route, route } from "../http/route.js";

/** A route that changes a conversation and shows it. */
function action(name: string, summary: string, act: (change: Change, caller: Caller) => Promise<void>): Route {
  return route({
    method: "POST",
    path: `/conversations/:id/${name}` as "/conversations/:id/action",
    summary,
    needs: "conversation:write",
    reply: conversationSchema,
    handle: ({ services, caller, params }) =>
      changeAsCaller(services, caller, params.id, async (change) => {
        await act(change, caller);
        return showConversation(change.conversation);
      }),
  });
}

export const inboxRoutes: Route[] = [
  route({
    method: "GET",
    path: "/conversations",
    summary: "List conversations, the latest first",
    needs: "conversation:read",
    query: inboxQuery,
    reply: pageOf(conversationSchema),
    handle: ({ services, caller, query }) => listConversations(services, caller.workspaceId, query),
  }),
  route({
    method: "GET",
    path: "/conversations/stream",
    summary: "Follow all conversations as they change",
    needs: "conversation:read",
    produces: "text/event-stream",
    handle: async ({ services, caller, http }) => {
      const stream = openEventStream(http, services.lifetime.stopping);
      followInbox(services.store, caller.workspaceId, stream);
      return stream.response;
    },
  }),
  route({
    method: "GET",
    path: "/conversations/:id",
    summary: "Get a conversation",
    needs: "conversation:read",
    reply: conversationSchema,
    handle: async ({ services, caller, params }) =>
      showConversation(await readConversation(services.store.db, caller.workspaceId, params.id)),
  }),
  route({
    method: "POST",
    path: "/conversations/:id/replies",
    summary: "Reply as a member, which takes the conversation over",
    needs: "conversation:write",
    body: memberMessageSchema,
    reply: messageSchema,
    status: 201,
    handle: ({ services, caller, params, body }) =>
      changeAsCaller(services, caller, params.id, (change) => replyAsMember(change, caller, body)),
  }),
  action("take-over", "Take a conversation over from the assistant", takeOver),
  action("hand-back", "Hand a conversation back to the assistant", handBack),
  action("clear-flag", "Mark a flagged conversation as dealt with", async ({ conversation }) => {
    conversation.flag = null;
  }),
];
