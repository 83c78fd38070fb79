import { expect } from "vitest";
import { defaultWorkspaceId } from "../../src/workspace/settings/workspace.js";
import { createKey } from "../../src/workspace/team/keys.js";
import { multipart } from "../channels/email/mail.js";
import { postSigned, SECRETS, whatsAppMessages } from "../channels/meta.js";
import { ACCOUNT } from "../channels/voice-twilio.js";
import { addText } from "../content/content.js";
import { leaveWithTeam } from "../conversations/refunds.js";
import { CANCEL, converse, count, eventually, LOOK_UP, openShop, SCAN } from "../conversations/shop.js";
import { browserOn, PASSWORD, setUp, tokenOf } from "../support/members.js";
import { visitorAt } from "../widget/visitor.js";
import { SHOP } from "./world.js";

const LISTS = "workspace members invitations keys agents secrets tools screens events knowledge webhooks website";

/** Uses every feature that stores something, and ends in the middle of a write. Gives what it takes to carry on. */
export async function furnish(world) {
  const owner = { name: "Integration", role: "owner" };
  const server = world.serverWith((await createKey(world.store, await defaultWorkspaceId(world.store), owner)).key);
  async function made(method, path, body) {
    const reply = await server.request(method, path, body);
    expect(reply.status, `${method} ${path}: ${reply.text}`).toBeLessThan(300);
    return reply.body;
  }
  const known = { key: server.key, ...(await addPeople(server, made)), ...(await addContent(server, made)) };
  Object.assign(known, await addVisitors(world, server, made));
  known.teamRequest = await leaveWithTeam(server, SHOP, { user_token: "a-visitors-token" });
  const chat = await converse(server, { playground: true, visitor: { id: "visitor-1", name: "Zoë 🌿" } });
  const { turn_id: turn } = await chat.say(LOOK_UP);
  await eventually(async () => expect((await made("GET", "/deliveries?status=pending")).data).toEqual([]));
  await eventually(async () => expect(await count(server, "knowledge_vectors")).toBeGreaterThan(0));
  await eventually(async () => expect(await count(server, "call_counts")).toBeGreaterThan(0));

  const whatsApp = `/conversations/${known.whatsApp.conversation}`;
  const paths = [
    ...LISTS.split(" ").map((list) => `/${list}`),
    ...["/tools/get_order/revisions", "/tools/get_order/revisions/1", "/audit/changes", "/channels"],
    ...[chat.path, `${chat.path}/messages`, `${chat.path}/turns/${turn}`, `/audit?conversation=${chat.id}`],
    ...["messages", "sends", "attachments"].map((list) => `${whatsApp}/${list}`),
    `/deliveries/${(await made("GET", "/deliveries")).data[0].id}`,
  ];
  const answers = {};
  for (const path of paths) answers[path] = await made("GET", path);
  // These move on with every call.
  for (const tool of answers["/tools"].data) delete tool.stats;
  return { ...known, ...(await leaveUnfinished(world, server, made)), answers };
}

async function addPeople(server, made) {
  const owner = await setUp(server);
  const invite = async (email, role) => tokenOf((await made("POST", "/invitations", { email, role })).url);
  const member = { email: "bo@example.com", password: PASSWORD };
  const joining = { token: await invite(member.email, "editor"), name: "Bo", password: PASSWORD };
  expect((await browserOn(server.url).request("POST", "/join", joining)).status).toBe(201);
  return { member, cookie: owner.cookie, invitation: await invite("cy@example.com", "viewer") };
}

async function addContent(server, made) {
  const token = "the-shop-token";
  await made("PUT", "/secrets/SHOP_TOKEN", { value: token, hosts: [new URL(SHOP).host] });
  await made("POST", "/events", { name: "order_seen", description: "For the warehouse.", to: "webhook" });
  await made("POST", "/screens", { name: "order", routes: ["/orders/:id"], text: "One order." });
  const job = { id_path: "id", poll_url: `${SHOP}/scans/{value}`, status_path: "status", done: "complete" };
  const { tools } = await openShop(server, undefined, {
    get_order: { url: `${SHOP}/orders/{order_id}`, auth: { type: "bearer", token: "{{secret.SHOP_TOKEN}}" } },
    cancel_order: { url: `${SHOP}/orders/{order_id}/cancel`, auth: { type: "bearer", token } },
    run_security_scan: { url: `${SHOP}/scans`, job },
  });
  await made("PUT", "/tools/get_order", { ...tools[0], emits_event: "order_seen" });
  await addText(server, "Returns", "Returns are free within 30 days.");
  const { secret: webhookSecret } = await made("POST", "/webhooks", { url: `${SHOP}/hook` });
  return { token, webhookSecret };
}

async function addVisitors({ local }, server, made) {
  const { public_id: agent } = await made("PATCH", "/agents/default", { widget: { allowed_origins: [SHOP] } });
  const { secret: identitySecret } = await made("POST", "/website/identity-secret");
  const visitor = visitorAt({ server, origin: SHOP, publicId: agent });
  await visitor.say("Are returns free?");

  const mail = { address: "help@shop.test", smtp_host: "shop.test", smtp_password: "a-mail-password" };
  const webhook_secret = "sixteen-characters-or-more";
  const { webhook_url: inbox } = await made("PUT", "/channels/email", { ...mail, webhook_secret });
  const file = 'Content-Type: application/json; name="bill.json"\n\n{"total": "12 €"}';
  const body = multipart([file], { "Auto-Submitted": "auto-generated" });
  await fetch(local(inbox), { method: "POST", headers: { authorization: `Bearer ${webhook_secret}` }, body });
  const mailFile = await eventually(async () => {
    const [{ id }] = (await made("GET", "/conversations?channel=email")).data;
    const path = `/conversations/${id}/attachments`;
    return `${path}/${(await made("GET", path)).data[0].id}`;
  });
  await made("PUT", "/channels/voice", { account_sid: ACCOUNT, auth_token: "a-twilio-token" });
  const settings = { ...SECRETS, phone_number_id: "1001", api_url: `${SHOP}/graph` };
  const { webhook_url: url } = await made("PUT", "/channels/whatsapp", settings);
  const photo = { type: "image", image: { id: "7", mime_type: "image/jpeg", caption: LOOK_UP } };
  expect(await postSigned(local(url), whatsAppMessages([photo]))).toBe(200);
  const conversation = await eventually(async () => {
    const [{ id }] = (await made("GET", "/conversations?channel=whatsapp")).data;
    expect((await made("GET", `/conversations/${id}/sends`)).data).toMatchObject([{ status: "sent" }]);
    return id;
  });
  return {
    mailFile,
    widget: { agent, identitySecret, session: visitor.session, texts: await visitor.sees() },
    whatsApp: { url, appSecret: SECRETS.app_secret, conversation },
  };
}

async function leaveUnfinished(world, server, made) {
  world.stalled = true;
  const [asked, scanning, hooked, writing] = await Promise.all([1, 2, 3, 4].map(() => converse(server)));
  const { confirmation } = await asked.say(CANCEL);
  await scanning.say(SCAN);
  await hooked.say(LOOK_UP);
  const delivery = await eventually(async () => {
    const [waiting] = (await made("GET", "/deliveries?status=pending")).data;
    expect(waiting.attempts).toBe(1);
    return waiting.id;
  });
  const cancel = await writing.say(CANCEL.replace("7733", "9900"));
  await writing.stream({ confirm: { id: cancel.confirmation.id, approved: true } });
  await world.write.reached;
  return { approval: { conversation: asked.id, id: confirmation.id }, job: scanning.id, delivery, write: writing.id };
}
