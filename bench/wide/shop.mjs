import { randomBytes } from "node:crypto";
import { apiClient, SHOP_ORIGIN, sayInWidget } from "./client.mjs";
import { toolsAt } from "./inputs.mjs";

/** A server with the first `count` of the size's tools, and the ways to talk to it. The built-in engine answers. */
export async function openShop({ site, size, apiUrl }, { tools: count = size.tools, flags } = {}) {
  const key = await site.cli(["key", "create"]);
  const shop = {
    key,
    server: await site.serve(flags),
    tools: toolsAt(apiUrl, size.tools),
    api: (...request) => apiClient(shop.server.url, key)(...request),
    start: async (conversation = {}) => (await shop.api("POST", "/conversations", conversation)).id,
    say: (id, text) => shop.api("POST", `/conversations/${id}/messages`, { text }),
    /** As a new visitor of the widget. */
    ask: (text) =>
      sayInWidget(`${shop.server.url}/widget/${public_id}`, { session: randomBytes(32).toString("hex"), text }),
  };
  await shop.api("POST", "/imports/tools", { tools: shop.tools.slice(0, count) });
  const { public_id } = await shop.api("PATCH", "/agents/default", { widget: { allowed_origins: [SHOP_ORIGIN] } });
  return shop;
}
