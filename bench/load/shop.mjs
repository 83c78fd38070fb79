import { INSTRUCTIONS, SECRET } from "../harness/shop.mjs";
import { apiClient, SHOP_ORIGIN } from "../wide/client.mjs";

const RETURNS = "You can return any item within 30 days of delivery. Returns are free, with the label in the box.";

function toolsAt(origin) {
  const tool = (name, description, path, more) => ({
    name,
    description,
    url: `${origin}/${path}/{order_id}`,
    parameters: [{ name: "order_id", description: "The order number, like ORD-4821" }],
    auth: { type: "hmac", secret: SECRET },
    verified_only: false,
    ...more,
  });
  const job = { id_path: "id", poll_url: `${origin}/jobs/{value}`, status_path: "state", done: "ready" };
  // The default of 8 would let 40 calls a second reach this API, and the server is what is being measured.
  const concurrency = 64;
  return [
    tool("get_order", "Look up the status of an order.", "orders", { concurrency }),
    tool("cancel_order", "Cancel an order.", "cancellations", { concurrency, method: "POST" }),
    tool("request_quote", "Get a quote for gift wrapping.", "quotes", { concurrency, job }),
    tool("track_parcel", "Track a parcel with its carrier.", "parcels"),
  ];
}

/** A new workspace with tools, knowledge and a model. Gives `{ api, widgetUrl }` for each server. */
export async function openShop({ cli }, servers, origin) {
  const workspace = await cli(["workspace", "create", "Shop"]);
  const key = await cli(["key", "create", "--workspace", workspace]);
  const api = apiClient(servers[0].url, key);
  await api("POST", "/imports/tools", { tools: toolsAt(origin) });
  await api("POST", "/knowledge", { kind: "text", name: "Returns", text: RETURNS });
  const { public_id } = await api("PATCH", "/agents/default", {
    instructions: INSTRUCTIONS,
    widget: { allowed_origins: [SHOP_ORIGIN] },
    model: { provider: "openai-compatible", name: "stand-in", base_url: `${origin}/v1` },
  });
  return servers.map(({ url }) => ({ api: apiClient(url, key), widgetUrl: `${url}/widget/${public_id}` }));
}
