// One server holds 2,000 visitors' streams, each with a conversation of its own, while a member writes to some of them.
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { median, p99 } from "../harness/rounds.mjs";
import { SERVE, withServerProcess } from "../harness/server-process.mjs";

const STREAMS = 2000;
const OPENED_AT_ONCE = 20;
const MESSAGES = 200;
const ORIGIN = "https://shop.example";
/** All of these visitors come from one address. */
const FLAGS = ["--limit", `address_messages_per_minute=${STREAMS}`];

async function send(method, url, headers, body) {
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url}: ${text}`);
  return text;
}

/** Says hello, and then follows the conversation as the widget does. */
async function visit(widgetUrl) {
  const session = randomBytes(32).toString("hex");
  const headers = { origin: ORIGIN };
  await send("POST", `${widgetUrl}/messages`, headers, { session, text: "Hello" });
  const sent = request(`${widgetUrl}/stream`, { method: "POST", headers, agent: false });
  const [response] = await once(sent.end(JSON.stringify({ session })), "response");
  if (response.statusCode !== 200) throw new Error(`A stream was refused with ${response.statusCode}.`);
  const events = new EventEmitter();
  createInterface(response).on("line", (line) => {
    const event = line.startsWith("data:") && JSON.parse(line.slice("data:".length));
    if (event) events.emit(event.message?.role ?? event.type, event);
  });
  const [{ conversation }] = await once(events, "welcome");
  return { conversation, events, response };
}

async function hold({ url, memoryMb, createKey }) {
  const owner = { authorization: `Bearer ${createKey()}` };
  const widget = { allowed_origins: [ORIGIN] };
  const { public_id } = JSON.parse(await send("PATCH", `${url}/api/v1/agents/default`, owner, { widget }));
  const visitors = [];
  while (visitors.length < STREAMS) {
    const batch = Array.from({ length: OPENED_AT_ONCE }, () => visit(`${url}/widget/${public_id}`));
    visitors.push(...(await Promise.all(batch)));
  }

  const times = [];
  for (const { conversation, events } of visitors.filter((_, at) => at % (STREAMS / MESSAGES) === 0)) {
    const startedAt = performance.now();
    await Promise.all([
      once(events, "member").then(() => times.push(performance.now() - startedAt)),
      send("POST", `${url}/api/v1/conversations/${conversation}/replies`, owner, { text: "I'm here." }),
    ]);
  }
  const held = visitors.filter(({ response }) => !response.closed).length;
  return { held, times, mb: memoryMb() };
}

export async function measure() {
  const { held, times, mb } = await withServerProcess([...SERVE, ...FLAGS], hold);
  const goal = { text: "all stay open", met: () => held === STREAMS };
  const line = (work, unit, figure) => ({ work, unit, figures: { Splicebox: figure } });
  return [
    { ...line("The server's memory with 2,000 open widget streams", "MB", mb), goal },
    line("A member's reply reaching one of them, median", "ms", median(times)),
    line("A member's reply reaching one of them, p99", "ms", p99(times)),
  ];
}
