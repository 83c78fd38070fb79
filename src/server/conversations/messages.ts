import { pageOf } from "../../api/common.js";
import { conversationSchema, newConversationSchema } from "../../api/conversations.js";
import {
  messageSchema,
  messagesQuery,
  replySchema,
  streamQuery,
  turnSchema,
  visitorMessageSchema,
} from "../../api/messages.js";
import { startAsCaller } from "../../workspace/conversations/by-caller.js";
import { readConversation, showConversation } from "../../workspace/conversations/conversation.js";
import { awaitReply } from "../../workspace/conversations/live/await-reply.js";
import { readMessages } from "../../workspace/conversations/messages.js";
import { receiveMessage } from "../../workspace/conversations/receive.js";
import { findTurn, showTurn } from "../../workspace/conversations/turns/stored-turn.js";
import { notFound } from "../../workspace/problem.js";
import { type Route, route } from "../http/route.js";
import { streamConversation, streamReply } from "./streams.js";

export const messageRoutes: Route[] = [
  route({
    method: "POST",
    path: "/conversations",
    summary: "Start a conversation",
    needs: "tool:call",
    body: newConversationSchema,
    reply: conversationSchema,
    status: 201,
    handle: async ({ services, caller, body }) => showConversation(await startAsCaller(services, caller, body)),
  }),
  route({
    method: "POST",
    path: "/conversations/:id/messages",
    summary: "Send the visitor's message or approval, and get the answer",
    needs: "tool:call",
    body: visitorMessageSchema,
    reply: replySchema,
    produces: "text/event-stream",
    handle: async ({ services, caller, params: { id }, body, http }) => {
      const { turnId = "" } = await receiveMessage(services, { caller, conversationId: id }, body);
      const streams = http.req.header("accept")?.toLowerCase().includes("text/event-stream");
      return streams ? streamReply(services, http, id, turnId) : awaitReply(services, id, turnId);
    },
  }),
  route({
    method: "GET",
    path: "/conversations/:id/messages",
    summary: "List a conversation's messages, oldest first",
    needs: "conversation:read",
    query: messagesQuery,
    reply: pageOf(messageSchema),
    handle: async ({ services: { store }, caller, params, query: { cursor = 0, limit } }) => {
      await readConversation(store.db, caller.workspaceId, params.id);
      return readMessages(store.db, params.id, cursor, limit);
    },
  }),
  route({
    method: "GET",
    path: "/conversations/:id/stream",
    summary: "Follow a conversation from a sequence number",
    needs: "conversation:read",
    query: streamQuery,
    produces: "text/event-stream",
    handle: async ({ services, caller, params, query, http }) => {
      await readConversation(services.store.db, caller.workspaceId, params.id);
      return streamConversation(services, http, params.id, query.after);
    },
  }),
  route({
    method: "GET",
    path: "/conversations/:id/turns/:turn",
    summary: "Get the trace of a turn",
    needs: "conversation:read",
    reply: turnSchema,
    handle: async ({ services: { store }, caller, params }) => {
      await readConversation(store.db, caller.workspaceId, params.id);
      const turn = await findTurn(store.db, params.id, params.turn);
      if (!turn) throw notFound("turn");
      return showTurn(turn);
    },
  }),
];
