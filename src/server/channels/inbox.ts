import { attachmentSchema, sendSchema } from "../../api/channels.js";
import { pageOf, pageQuery } from "../../api/common.js";
import { messagesQuery } from "../../api/messages.js";
import { downloadAttachment, listAttachments } from "../../workspace/channels/attachments.js";
import { listSends, retrySend } from "../../workspace/channels/outbound/sends.js";
import { changeAsCaller } from "../../workspace/conversations/by-caller.js";
import { readConversation } from "../../workspace/conversations/conversation.js";
import { type Route, route } from "../http/route.js";

/** Whatever it claims to be, a stranger's file is saved and never shown on this origin. */
const FILE_TYPE = "application/octet-stream";

export const inboxRoutes: Route[] = [
  route({
    method: "GET",
    path: "/conversations/:id/sends",
    summary: "List what became of the messages that a conversation owes its channel",
    needs: "conversation:read",
    query: messagesQuery,
    reply: pageOf(sendSchema),
    handle: async ({ services: { store }, caller, params, query }) => {
      const { id } = await readConversation(store.db, caller.workspaceId, params.id);
      return listSends(store.db, id, query.cursor ?? 0, query.limit);
    },
  }),
  route({
    method: "POST",
    path: "/conversations/:id/sends/:send/retry",
    summary: "Send a failed message again",
    needs: "conversation:write",
    reply: sendSchema,
    handle: ({ services, caller, params }) =>
      changeAsCaller(services, caller, params.id, (change) => retrySend(change, params.send)),
  }),
  route({
    method: "GET",
    path: "/conversations/:id/attachments",
    summary: "List the files that the visitor sent",
    needs: "conversation:read",
    query: pageQuery,
    reply: pageOf(attachmentSchema),
    handle: async ({ services: { store }, caller, params, query }) =>
      listAttachments(store.db, await readConversation(store.db, caller.workspaceId, params.id), query),
  }),
  route({
    method: "GET",
    path: "/conversations/:id/attachments/:attachment",
    summary: "Download a file that the visitor sent",
    needs: "conversation:read",
    produces: FILE_TYPE,
    handle: async ({ services, caller, params }) => {
      const conversation = await readConversation(services.store.db, caller.workspaceId, params.id);
      const { name, bytes } = await downloadAttachment(services, conversation, params.attachment);
      const encoded = encodeURIComponent(name.toWellFormed().replace(/['()*]/g, "_"));
      const headers = {
        "content-type": FILE_TYPE,
        "content-disposition": `attachment; filename*=UTF-8''${encoded}`,
        "cache-control": "no-store",
      };
      return new Response(new Uint8Array(bytes), { headers });
    },
  }),
];
