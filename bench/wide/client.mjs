import { Agent, request } from "undici";

export const SHOP_ORIGIN = "https://shop.example";

const dispatcher = new Agent({ keepAliveTimeout: 30_000, connectTimeout: 60_000 });

/** Gives the response, and throws an error with its `status`, `code` and `ms` for anything but a success. */
export async function send(method, url, headers, body) {
  const payload = Buffer.isBuffer(body) ? body : JSON.stringify(body);
  const began = performance.now();
  const response = await request(url, { method, headers, body: payload, dispatcher });
  if (response.statusCode < 300) return response;
  const text = await response.body.text();
  throw Object.assign(new Error(`${method} ${url}: ${text}`), { ms: performance.now() - began }, JSON.parse(text));
}

/** `api(method, path, body?)` gives the reply's JSON, or its text when it is something else. */
export const apiClient = (url, key) => async (method, path, body) => {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const response = await send(method, `${url}/api/v1${path}`, headers, body);
  return /json$/.test(response.headers["content-type"]?.split(";")[0]) ? response.body.json() : response.body.text();
};

export async function* eventsOf({ body }) {
  let rest = "";
  for await (const chunk of body.setEncoding("utf8")) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
  }
}

/** Sends a message as the widget does, and gives the reply that ends its stream. */
export async function sayInWidget(widgetUrl, message, headers) {
  let last;
  const response = await send("POST", `${widgetUrl}/messages`, { origin: SHOP_ORIGIN, ...headers }, message);
  for await (const event of eventsOf(response)) last = event;
  if (last?.type !== "done") throw new Error(`A reply ended with ${JSON.stringify(last)}`);
  return last.reply;
}
