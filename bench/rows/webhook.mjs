import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import { freePort } from "../harness/load.mjs";
import { start } from "../harness/processes.mjs";
import { interleave, median, p99 } from "../harness/rounds.mjs";
import { orderOf, SECRET } from "../harness/shop.mjs";

const EVERY_MS = 50;

let number = 10_000;

/** A WhatsApp message from a new sender. */
function signedWebhook() {
  const order = number++;
  const text = { body: `What is the status of order ORD-${order}?` };
  const value = { messages: [{ id: `wamid.${order}`, from: `1555${order}`, type: "text", text }] };
  const body = JSON.stringify({ entry: [{ changes: [{ field: "messages", value }] }] });
  const signature = createHmac("sha256", SECRET).update(body).digest("hex");
  return { method: "POST", body, headers: { "x-hub-signature-256": `sha256=${signature}` } };
}

async function timeToAcknowledge(url) {
  const webhook = signedWebhook();
  const began = performance.now();
  const { statusCode, body } = await request(url, webhook);
  await body.dump();
  assert.equal(statusCode, 200);
  return performance.now() - began;
}

async function connect(origin, headers, api_url) {
  const secrets = { app_secret: SECRET, verify_token: SECRET, access_token: SECRET };
  const body = JSON.stringify({ ...secrets, phone_number_id: "1", api_url });
  const saved = await request(`${origin}/api/v1/channels/whatsapp`, { method: "PUT", headers, body });
  return (await saved.body.json()).webhook_url;
}

/** Webhooks come at a steady rate, whether or not the last was acknowledged, while earlier ones are being answered. */
async function startReceiver({ file, answers }) {
  const { ask, stop } = start("served.mjs");
  let owed = 0;
  // The shop's API, and a Graph API that only counts the replies.
  const outside = createServer(({ method, url }, response) => {
    const json = method === "GET" ? orderOf(url.split("/").at(-1)) : { messages: [{ id: `${number}.${owed--}` }] };
    response.setHeader("content-type", "application/json").end(JSON.stringify(json));
  });
  await once(outside.listen(0, "127.0.0.1").unref(), "listening");
  const apiUrl = `http://127.0.0.1:${outside.address().port}`;
  const port = await freePort();
  const { headers } = await ask({ file, settings: { apiUrl, port } });
  const origin = `http://127.0.0.1:${port}`;
  const url = answers ? await connect(origin, headers, apiUrl) : origin;

  async function run(count) {
    if (answers) owed += count;
    const sends = Array.from({ length: count }, (_, index) =>
      sleep(index * EVERY_MS).then(() => timeToAcknowledge(url)),
    );
    const waits = await Promise.all(sends);
    for (let seconds = 0; owed > 0 && seconds < 60; seconds++) await sleep(1000);
    assert.equal(owed, 0);
    return { medianMs: median(waits), p99Ms: p99(waits) };
  }
  return { run, stop };
}

export async function measure() {
  const subjects = {
    Splicebox: { file: "splicebox-server", answers: true },
    floor: { file: "webhook-store" },
  };
  const medians = await interleave(subjects, { start: startReceiver, warmUp: 40, rounds: 3, count: 100 });
  const line = (work, figure, most) => ({
    work,
    unit: "ms",
    figures: medians(figure),
    goal: { text: `under ${most} ms`, met: ({ ours }) => ours < most },
  });
  return [
    line("Acknowledging a channel's webhook, 20 a second, median", "medianMs", 20),
    line("Acknowledging it, p99", "p99Ms", 250),
  ];
}
