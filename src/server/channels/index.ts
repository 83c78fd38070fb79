import type { Feature } from "../http/route.js";
import { inboxRoutes } from "./inbox.js";
import { settingsRoutes } from "./settings.js";
import { serveWebhook, WEBHOOK_PATH } from "./webhook.js";

export const channels: Feature = {
  routes: [...settingsRoutes, ...inboxRoutes],
  mount(app, services): void {
    app.on(["GET", "POST"], WEBHOOK_PATH, (http) => serveWebhook(services, http));
  },
};
