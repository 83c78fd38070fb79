import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { SHOP_ORIGIN, sayInWidget, send } from "../wide/client.mjs";

export const TURNS_OF_A_VISIT = 5;

let visitors = 0;

/** Each gives `say(message)` and `leave()`. `door()` is the next server, as a balancer with no sticky sessions picks it. */
const WAYS_IN = [
  (door) => {
    let id;
    async function say(message) {
      id ??= (await door().api("POST", "/conversations", {})).id;
      return door().api("POST", `/conversations/${id}/messages`, message);
    }
    return { say, leave() {} };
  },
  (door, number) => {
    const session = randomBytes(32).toString("hex");
    // Only a header: each visitor has an address of their own, and so their own rate limit.
    const headers = { origin: SHOP_ORIGIN, "x-forwarded-for": `198.18.${(number >> 8) & 255}.${number & 255}` };
    let stream;
    async function follow() {
      const response = await send("POST", `${door().widgetUrl}/stream`, headers, { session });
      return response.body.on("error", () => {}).resume();
    }
    async function say(message) {
      const reply = await sayInWidget(door().widgetUrl, { session, ...message }, headers);
      stream ??= follow().catch(() => undefined);
      return reply;
    }
    return { say, leave: async () => (await stream)?.destroy() };
  },
];

/** `timed(work)` runs one turn. A visitor whose turn fails or is refused leaves. */
async function visit(doors, timed, script) {
  const number = visitors++;
  let requests = number >> 1;
  const { say, leave } = WAYS_IN[number % 2](() => doors[requests++ % doors.length], number);
  const turn = (message, check) =>
    timed(async () => {
      const reply = await say(message);
      assert.ok(check(reply), `${JSON.stringify(message)} got ${JSON.stringify(reply)}`);
      return reply;
    });
  await script(turn, `ORD-${100_000 + number}`).catch(() => {});
  await leave();
}

const saying = (word) => (reply) => reply.text.includes(word);

export const wholeVisit = (doors, timed) =>
  visit(doors, timed, async (turn, order) => {
    await turn({ text: `What is the status of my order ${order}?` }, saying("Shipped"));
    await turn({ text: `Can I return an item after ${order.slice(-4)} hours?` }, saying("desk lamp"));
    await turn({ text: `I need a quote for gift wrapping ${order}` }, saying("Quoted"));
    const { confirmation } = await turn({ text: `Please cancel order ${order}` }, (reply) => reply.confirmation);
    await turn({ confirm: { id: confirmation.id, approved: true } }, saying("Cancelled"));
  });

export const stalledVisit = (doors, timed) =>
  visit(doors, timed, (turn, order) => turn({ text: `Track the parcel of ${order}` }, (reply) => reply.text));
