import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { DomUtils, parseDocument } from "htmlparser2";
import webhooks from "twilio/lib/webhooks/webhooks.js";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { eventually } from "../conversations/shop.js";

export const ACCOUNT = `AC${"0a".repeat(16)}`;
export const TOKEN = "twilio-auth-token";
export const CALLER = "+14155550100";
export const PUBLIC_URL = "https://support.example";

/** By Twilio's own library. */
export const sign = (url, fields = {}, token = TOKEN) => webhooks.getExpectedTwilioSignature(token, url, fields);

/** What a proxy does: the server is reached on loopback, whatever address was asked for. */
const behindProxy = (server, url) => server.url + url.replace(/^\w+:\/\/[^/]+/, "");

export async function post(server, url, fields, signature = sign(url, fields)) {
  const pairs = Object.entries(fields).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const headers = signature ? { "x-twilio-signature": signature } : {};
  const response = await fetch(behindProxy(server, url), { method: "POST", headers, body: new URLSearchParams(pairs) });
  const text = await response.text();
  const document = parseDocument(text, { xmlMode: true });
  return { status: response.status, text, verb: (name) => DomUtils.getElementsByTagName(name, document)[0] };
}

/** Rejects with the status of a handshake that is refused. */
export async function openSocket(server, url, signature = sign(url)) {
  const socket = new WebSocket(behindProxy(server, url), { headers: { "x-twilio-signature": signature } });
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  return socket;
}

export function callFields(more) {
  const CallSid = `CA${randomBytes(16).toString("hex")}`;
  return { AccountSid: ACCOUNT, CallSid, From: CALLER, To: "+14155550199", CallStatus: "ringing", ...more };
}

const isValid = ({ type, token, last, handoffData }) =>
  type === "text" ? typeof token === "string" && typeof last === "boolean" : typeof handoffData === "string";

/**
 * Twilio's side of one call. It follows the TwiML, speaks nothing of a frame that is invalid, closes the socket on `end`,
 * and asks the `action` URL what to do next. No time passes for the speech until `listen` lets it.
 */
export class PhoneCall {
  frames = [];
  #read = 0;

  static async ring(server, webhookUrl, more) {
    const call = Object.assign(new PhoneCall(), { server, fields: callFields(more) });
    await call.follow(await post(server, webhookUrl, call.fields));
    return call;
  }

  get said() {
    return this.frames.map(({ token = "" }) => token).join("");
  }

  async follow(twiml, setup) {
    this.twiml = twiml;
    const relay = twiml.verb("ConversationRelay");
    if (!relay) return twiml;
    const socket = await openSocket(this.server, relay.attribs.url);
    this.socket = socket;
    this.closed = new Promise((resolve) => socket.once("close", resolve));
    this.ending = undefined;
    socket.on("error", () => {});
    socket.on("message", (data) => {
      const frame = JSON.parse(data);
      if (!isValid(frame)) return this.send({ type: "error", description: `Invalid message received: ${data}` });
      this.frames.push(frame);
      if (frame.type !== "end") return;
      this.ending = frame.handoffData;
      socket.close();
    });
    const { name, value } = twiml.verb("Parameter").attribs;
    const { CallSid: callSid, From: from } = this.fields;
    this.send({ type: "setup", accountSid: ACCOUNT, callSid, from, customParameters: { [name]: value }, ...setup });
    return twiml;
  }

  /** Posts to the `action` of a verb, without the attestation that the first request had. */
  async report(verb, more) {
    const { StirVerstat: _, ...fields } = { ...this.fields, CallStatus: "in-progress", ...more };
    return this.follow(await post(this.server, this.twiml.verb(verb).attribs.action, fields));
  }

  async afterSocket() {
    await this.closed;
    const ended = { SessionStatus: "ended", HandoffData: this.ending };
    return this.report("Connect", this.ending ? ended : { SessionStatus: "failed", ErrorCode: "64105" });
  }

  send(frame) {
    this.socket.send(JSON.stringify(frame));
  }

  say(voicePrompt, lang = "en-US") {
    this.send({ type: "prompt", voicePrompt: voicePrompt.slice(0, 3), lang, last: false });
    this.send({ type: "prompt", voicePrompt, lang, last: true });
  }

  press(keys) {
    for (const digit of keys) this.send({ type: "dtmf", digit });
  }

  speaking(value) {
    this.send({ type: "info", name: "agentSpeaking", value });
  }

  interrupt(utteranceUntilInterrupt) {
    this.send({ type: "interrupt", utteranceUntilInterrupt, durationUntilInterruptMs: "460" });
  }

  /** Waits for these words among those that are new, and gives all the new ones. */
  async next(words) {
    await eventually(() => {
      if (!this.said.includes(words, this.#read)) throw new Error(`Expected "${words}" in "${this.said}"`);
    });
    const fresh = this.said.slice(this.#read);
    this.#read = this.said.indexOf(words, this.#read) + words.length;
    return fresh;
  }

  /** Like `next`, and they are played to their end. */
  async listen(words) {
    const fresh = await this.next(words);
    this.speaking("on");
    await this.server.advance?.(fresh.length * 70);
    this.speaking("off");
    return fresh;
  }

  /** Resolves when the server has read all that was sent. */
  async flush() {
    this.socket.ping();
    await once(this.socket, "pong");
  }

  async hangUp() {
    this.socket.close();
    await this.closed;
  }
}

export async function connectVoice(server, settings) {
  const saved = await server.request("PUT", "/channels/voice", {
    account_sid: ACCOUNT,
    auth_token: TOKEN,
    ...settings,
  });
  if (saved.status !== 200) throw new Error(saved.text);
  const url = saved.body.webhook_url;
  const conversations = async () => (await server.request("GET", "/conversations")).body.data;
  return { url, conversations, ring: (more) => PhoneCall.ring(server, url, more) };
}
