import { identitySecretSchema, websiteSchema } from "../../api/website.js";
import {
  deleteIdentitySecret,
  replaceIdentitySecret,
  showWebsite,
} from "../../workspace/channels/website/identity-secret.js";
import { type Feature, route } from "../http/route.js";
import { serveRoute } from "../http/serve-route.js";
import { serveScript } from "./script.js";
import { widgetRoutes } from "./widget-routes.js";

export const website: Feature = {
  routes: [
    route({
      method: "GET",
      path: "/website",
      summary: "Get the widget's script address, and the ways in which a visitor can be verified",
      needs: "workspace:read",
      reply: websiteSchema,
      handle: ({ services, caller }) => showWebsite(services, caller.workspaceId),
    }),
    route({
      method: "POST",
      path: "/website/identity-secret",
      summary: "Make the secret that signs visitors' tokens, in place of any earlier one",
      needs: "workspace:manage",
      reply: identitySecretSchema,
      status: 201,
      handle: ({ services, caller }) => replaceIdentitySecret(services.store, caller),
    }),
    route({
      method: "DELETE",
      path: "/website/identity-secret",
      summary: "Stop accepting visitors' tokens",
      needs: "workspace:manage",
      handle: ({ services, caller }) => deleteIdentitySecret(services.store, caller),
    }),
  ],
  mount(app, services): void {
    app.get("/widget.js", serveScript);
    for (const one of widgetRoutes) {
      app.post(`/widget${one.path}`, (http) => {
        // Any page may read why it was refused. Which ones are served is checked against the agent's own list.
        http.env.outgoing.setHeader("access-control-allow-origin", "*");
        return serveRoute(one, services, http);
      });
    }
  },
};
