import { joined } from "../conversations/shop.js";
import { APP, postSigned, SECRETS, startMeta, WIRE } from "./meta.js";

const GATHER_MS = 2000;

/** A Meta channel on this server, connected to a stand-in. */
export async function connectMeta(server, kind) {
  const meta = await startMeta();
  const wire = WIRE[kind];
  const settings = { ...SECRETS, ...wire.settings, api_url: `${meta.origin}/v1` };
  const saved = await server.request("PUT", `/channels/${kind}`, settings);
  if (saved.status !== 200) throw new Error(saved.text);
  const url = saved.body.webhook_url;
  meta.callbacks.application = url;
  const post = async (json, secret) => (meta.subscribed.includes(APP) ? postSigned(url, json, secret) : "nothing");
  const conversations = async () => (await server.request("GET", "/conversations")).body.data;

  /** Lets the wait for more messages pass, and gives what has reached a phone since `from`. */
  async function settle(from = 0) {
    await server.advance(0);
    await server.advance(GATHER_MS);
    return meta.shown.slice(from);
  }

  async function deliver(json) {
    const from = meta.shown.length;
    const status = await post(json);
    if (status !== 200) throw new Error(`The webhook answered ${status}.`);
    return settle(from);
  }

  /** The latest conversation, as the inbox has it. */
  async function inbox() {
    const conversation = joined(server, (await conversations())[0].id);
    const list = async (what) => (await server.request("GET", `${conversation.path}/${what}`)).body.data;
    const texts = async () => (await conversation.messages()).map(({ role, text }) => `${role}: ${text}`);
    return { ...conversation, texts, sends: () => list("sends"), attachments: () => list("attachments") };
  }

  const say = (text) => deliver(wire.text(text));
  const press = (button) => deliver(wire.press(button));
  return { meta, wire, settings, url, post, settle, deliver, say, press, conversations, inbox };
}

export const SENDS_IDENTITY = { forward_identity: true, identity_secret: "s".repeat(40) };

/** What the identity token of a request to the owner's API says. */
export function claimsOf({ headers }) {
  const token = Object.values(headers).find((value) => /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/.test(value));
  return JSON.parse(Buffer.from(token.split(".")[1], "base64url"));
}
