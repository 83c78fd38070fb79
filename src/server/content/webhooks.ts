import { pageOf } from "../../api/common.js";
import {
  deliveryDetailSchema,
  deliveryQuery,
  deliveryViewSchema,
  newWebhookSchema,
  webhookChangesSchema,
  webhookViewSchema,
} from "../../api/webhooks.js";
import { listDeliveries, readDelivery, retryDelivery } from "../../workspace/webhooks/deliveries.js";
import {
  createWebhook,
  deleteWebhook,
  listWebhooks,
  readWebhook,
  rotateWebhookSecret,
  showWebhook,
  updateWebhook,
} from "../../workspace/webhooks/webhooks.js";
import { type Route, route } from "../http/route.js";

export const webhookRoutes: Route[] = [
  route({
    method: "GET",
    path: "/webhooks",
    summary: "List webhooks, whose addresses may hold a token",
    needs: "workspace:manage",
    reply: pageOf(webhookViewSchema),
    handle: async ({ services: { store }, caller }) => ({
      data: await listWebhooks(store.db, caller.workspaceId),
      next: null,
    }),
  }),
  route({
    method: "POST",
    path: "/webhooks",
    summary: "Create a webhook, and show its secret once",
    needs: "workspace:manage",
    body: newWebhookSchema,
    reply: webhookViewSchema,
    status: 201,
    handle: ({ services, caller, body }) => createWebhook(services, caller, body),
  }),
  route({
    method: "GET",
    path: "/webhooks/:id",
    summary: "Get a webhook",
    needs: "workspace:manage",
    reply: webhookViewSchema,
    handle: async ({ services: { store }, caller, params }) =>
      showWebhook(await readWebhook(store.db, caller.workspaceId, params.id)),
  }),
  route({
    method: "PATCH",
    path: "/webhooks/:id",
    summary: "Change or pause a webhook",
    needs: "workspace:manage",
    body: webhookChangesSchema,
    reply: webhookViewSchema,
    handle: ({ services, caller, params, body }) => updateWebhook(services, caller, params.id, body),
  }),
  route({
    method: "POST",
    path: "/webhooks/:id/rotate",
    summary: "Make a new secret; the last one also signs for a day",
    needs: "workspace:manage",
    reply: webhookViewSchema,
    handle: ({ services, caller, params }) => rotateWebhookSecret(services, caller, params.id),
  }),
  route({
    method: "DELETE",
    path: "/webhooks/:id",
    summary: "Delete a webhook and its deliveries",
    needs: "workspace:manage",
    handle: ({ services, caller, params }) => deleteWebhook(services, caller, params.id),
  }),
  route({
    method: "GET",
    path: "/deliveries",
    summary: "List deliveries, newest first",
    needs: "workspace:read",
    query: deliveryQuery,
    reply: pageOf(deliveryViewSchema),
    handle: ({ services: { store }, caller, query }) => listDeliveries(store.db, caller.workspaceId, query),
  }),
  route({
    method: "GET",
    path: "/deliveries/:id",
    summary: "Get a delivery with its body",
    needs: "conversation:read",
    reply: deliveryDetailSchema,
    handle: ({ services: { store }, caller, params }) => readDelivery(store.db, caller.workspaceId, params.id),
  }),
  route({
    method: "POST",
    path: "/deliveries/:id/retry",
    summary: "Send a delivery again now, under the same id",
    needs: "workspace:manage",
    reply: deliveryDetailSchema,
    status: 202,
    handle: ({ services: { store }, caller, params }) => retryDelivery(store, caller, params.id),
  }),
];
