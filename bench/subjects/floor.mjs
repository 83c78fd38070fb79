// The least that could do the work: undici, node:crypto and JSON.parse, with no checks.
import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { INSTRUCTIONS, ordersIn, SECRET, toolsOf, VISITOR } from "../harness/shop.mjs";

const sign = (text, encoding) => createHmac("sha256", SECRET).update(text).digest(encoding);
const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const JWT_HEADER = encode({ alg: "HS256", typ: "JWT" });

/** Sends one request, and gives each piece of the response's body to `onText`. */
async function senderTo(url, connections) {
  const { Client, Pool } = await import("undici");
  const { origin, pathname } = new URL(url);
  const client = connections ? new Pool(origin, { connections }) : new Client(origin);
  const send = (request, onText) =>
    new Promise((resolve, reject) => {
      client.dispatch(request, {
        onRequestStart() {},
        onResponseStart() {},
        onResponseData: (_, chunk) => onText(chunk.toString()),
        onResponseEnd: resolve,
        onResponseError: (_, error) => reject(error),
      });
    });
  return { base: pathname, send };
}

export async function call({ apiUrl, connections }) {
  const { base, send } = await senderTo(apiUrl, connections);
  return async (id) => {
    const path = `${base}/orders/${id}`;
    const now = Math.floor(Date.now() / 1000);
    const requestId = randomUUID();
    const claims = `${JWT_HEADER}.${encode({ ...VISITOR, iat: now, exp: now + 300 })}`;
    const identity = `${claims}.${sign(claims, "base64url")}`;
    const headers = {
      "x-splice-timestamp": `${now}`,
      "x-splice-request-id": requestId,
      "x-splice-identity": identity,
      "x-splice-signature": `sha256=${sign(`${now}.`, "hex")}`,
      "x-splice-request-signature": `v1=${sign(`v1\n${now}\n${requestId}\nGET\n${path}\n${identity}\n`, "hex")}`,
    };
    let body = "";
    await send({ method: "GET", path, headers }, (text) => {
      body += text;
    });
    return JSON.parse(body);
  };
}

export async function turn({ apiUrl, modelUrl, connections, fastPath = true }) {
  const getOrder = await call({ apiUrl, connections });
  const { base, send } = await senderTo(modelUrl);
  const tools = toolsOf().map(({ name, description }) => ({ type: "function", function: { name, description } }));

  /** Gives the arguments of the model's calls, as text. */
  async function ask(messages, onText) {
    let args = "";
    let rest = "";
    await send(
      { method: "POST", path: `${base}/chat/completions`, body: JSON.stringify({ messages, tools }) },
      (text) => {
        const events = (rest + text).split("\n\n");
        rest = events.pop();
        for (const event of events) {
          const delta = event === "data: [DONE]" ? undefined : JSON.parse(event.slice(6)).choices[0]?.delta;
          if (delta?.content) onText(delta.content);
          args += delta?.tool_calls?.[0].function.arguments ?? "";
        }
      },
    );
    return args;
  }

  return async (text, { onText, onResult }) => {
    const messages = [
      { role: "system", content: INSTRUCTIONS },
      { role: "user", content: text },
    ];
    const ids = ordersIn(fastPath ? text : await ask(messages, onText));
    if (ids.length === 0) return;
    for (const order of await Promise.all(ids.map(getOrder)))
      messages.push({ role: "tool", content: JSON.stringify(order) });
    onResult();
    await ask(messages, onText);
  };
}

export const importApi = () => (text) => Object.values(JSON.parse(text).paths).flatMap(Object.keys).length;

export async function serve({ apiUrl, port }) {
  const getOrder = await call({ apiUrl, connections: 16 });
  const server = createServer((request, response) => {
    let body = "";
    request
      .on("data", (chunk) => (body += chunk))
      .on("end", async () => {
        const { id, method, params } = JSON.parse(body);
        const order = method === "tools/call" && (await getOrder(params.arguments.order_id));
        const result = order ? { content: [{ type: "text", text: JSON.stringify(order) }] } : { tools: toolsOf() };
        response.end(JSON.stringify({ jsonrpc: "2.0", id, result }));
      });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {};
}
