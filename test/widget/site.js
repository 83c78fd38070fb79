import jwt from "jsonwebtoken";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { startSmtp } from "../support/smtp.js";

export const ANN = { sub: "user-1", email: "ann@example.com", name: "Ann" };
export const BOB = { sub: "user-2", email: "bob@example.com", name: "Bob" };
export const MY_ORDER = "What is the status of order ORD-4821?";
export const CATALOGUE = "Search the plant catalogue for ferns";
export const BOOK = "Please book a repotting visit";
export const SCAN = "Run a health scan of my garden";

const ORDERS = { "ORD-4821": ANN.email, "ORD-7733": BOB.email };
const FERNS = [
  { name: "Boston fern", care: "Bright shade, easy", price: "€18.00", url: "https://shop.example/p/boston" },
  { name: "Bird's nest fern", care: "Low light, pet safe", price: "€24.50", url: "https://shop.example/p/nest" },
];

function answerAsShop({ url, method }, shop) {
  const [, resource, id] = url.split("?")[0].split("/");
  if (resource === "orders") return { json: { id, status: "Shipped", email: ORDERS[id], note: "internal-margin-42" } };
  if (resource === "plants") return { json: { heading: "Ferns in stock", plants: shop.plants } };
  if (resource === "offers") return { json: id === "Boston%20fern" ? { title: "Boston fern", off: "20%" } : {} };
  if (resource !== "scans") return { json: { reference: "BK-1001" } };
  const status = method === "GET" && shop.scanned ? "complete" : "running";
  return { json: { id: "scan-1", status, grade: "Healthy garden" } };
}

function toolsAt(origin) {
  const items = { path: "plants", title: "name", subtitle: "care", value: "price", link: "url" };
  return [
    {
      name: "search_plants",
      description: "Search the plant catalogue.",
      url: `${origin}/plants`,
      parameters: [{ name: "query", description: "What to search for", required: true }],
      card: { title: "heading", items },
      emits_event: "show_plants",
    },
    {
      name: "get_order",
      description: "Look up the status of an order.",
      url: `${origin}/orders/{order_id}`,
      parameters: [{ name: "order_id", description: "The order number, like ORD-1000" }],
      verified_only: true,
      owner: { path: "email", equals: "{{visitor.email}}" },
      card: { title: "id", subtitle: "status" },
    },
    { name: "book_repotting", description: "Book a repotting visit.", method: "POST", url: `${origin}/bookings` },
    {
      name: "run_health_scan",
      description: "Run a health scan of the garden.",
      method: "POST",
      effect: "read",
      url: `${origin}/scans`,
      job: { id_path: "id", poll_url: `${origin}/scans/{value}`, status_path: "status", done: "complete" },
      card: { title: "grade" },
    },
    {
      name: "get_offer",
      description: "Get the discount on one product.",
      url: `${origin}/offers/{product}`,
      parameters: [{ name: "product" }],
      card: { title: "title", metric: { value: "off" } },
    },
  ];
}

/** Only its own scripts and the widget's; no inline script or style, no HTML from strings. */
function servePage({ url }, site) {
  if (url === "/host.js") return { body: site.script, headers: { "content-type": "text/javascript" } };
  const policy = `default-src 'none'; script-src 'self' ${site.widgetUrl}; connect-src ${site.widgetUrl}; require-trusted-types-for 'script'`;
  const body = `<!doctype html><html ${site.root}><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>Shop</title><script async src="${site.widgetUrl}/widget.js" data-agent="${site.publicId}"></script>
    <main><h1>Plant shop</h1></main><script src="/host.js"></script></html>`;
  return { body, headers: { "content-type": "text/html", "content-security-policy": policy } };
}

/** A shop's API, its mail server, a Splicebox that knows its tools, and its pages on an origin of their own. */
export async function openSite(start = (options) => startTestServer("sqlite", options)) {
  const site = { plants: FERNS, scanned: false, root: 'lang="en"', script: "" };
  const smtp = await startSmtp();
  const api = await startApi(async (sent) => (await site.answer?.(sent)) ?? answerAsShop(sent, site));
  const pages = await startApi((sent) => servePage(sent, site));
  const origin = `http://localhost:${pages.port}`;
  const server = await start({ smtpUrl: smtp.url });

  async function save(method, path, body) {
    const saved = await server.request(method, path, body);
    if (saved.status >= 300) throw new Error(`${path}: ${saved.text}`);
    return saved.body;
  }
  await save("POST", "/events", { name: "show_plants", description: "Highlight tiles on the page." });
  for (const tool of toolsAt(api.origin)) await save("POST", "/tools", tool);
  const widget = { allowed_origins: [origin], name: "Fern & Fig", color: "#1f6b4a" };
  const { public_id: publicId } = await save("PATCH", "/agents/default", { widget });
  const { secret } = await save("POST", "/website/identity-secret");
  return Object.assign(
    site,
    { server, smtp, api, origin, publicId, secret, save, widgetUrl: server.url },
    {
      sign: (claims, expiresIn = "2h") => jwt.sign(claims, secret, { expiresIn }),
      calls: (prefix) => api.requests.filter(({ url }) => url.startsWith(prefix)),
      conversations: async () => (await save("GET", "/conversations")).data,
      addOffer: (rule) =>
        save("POST", "/screens", {
          name: "product",
          routes: ["/products/:product"],
          proactive: [
            {
              tool: "get_offer",
              delay_seconds: 0,
              arguments: { product: { route: "product" } },
              message: "This one is on offer today.",
              ...rule,
            },
          ],
        }),
    },
  );
}
