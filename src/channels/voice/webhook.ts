import type { WebhookAnswer, WebhookRequest } from "../adapter.js";
import { ENDINGS } from "./frames.js";
import { isSigned, SIGNATURE_HEADER } from "./signature.js";
import type { Ticket, VoiceLink } from "./ticket.js";
import { apologize, connect, dial, HANG_UP, respond } from "./twiml.js";

/** The carrier vouches for the caller's right to the number. Forms with a suffix were forwarded, and do not count. */
const FULL_ATTESTATION = "TN-Validation-Passed-A";
const MOST_FAILURES = 3;
const PICKED_UP = new Set(["completed", "answered"]);

export async function webhook(link: VoiceLink, request: WebhookRequest): Promise<WebhookAnswer> {
  const { auth_token = "", account_sid, trust_attestation } = link.settings;
  const { method, path, search } = request;
  const form = new URLSearchParams(request.body.toString());
  if (!isSigned(auth_token, link.webhookUrl + path + search, form, request.header(SIGNATURE_HEADER)))
    return { status: 403, body: "The signature is wrong. Check the auth token and the server's public URL." };
  if (method !== "POST") return { status: 405, body: "Set the number's voice webhook to HTTP POST." };
  if (form.get("AccountSid") !== account_sid) return { status: 403, body: "This call is another account's." };
  const call = form.get("CallSid") ?? "";
  if (!/^\w{1,64}$/.test(call)) return { status: 400, body: "CallSid is missing or malformed." };

  const isFirst = path === "" || path === "/";
  const query = new URLSearchParams(isFirst ? "" : search);
  const isAttested = isFirst ? form.get("StirVerstat") === FULL_ATTESTATION : query.get("attested") === "true";
  const phone = /^\+[1-9]\d{6,14}$/.exec(form.get("From") ?? "")?.[0];
  const ticket = { call, leg: Number(query.get("leg")), phone, attested: trust_attestation && isAttested };

  if (form.get("CallStatus") === "completed") return twiml(HANG_UP);
  if (isFirst) return twiml(await connect(link, ticket));
  if (path === "/after") return twiml(await afterSocket(link, ticket, form, Number(query.get("failures"))));
  if (path !== "/dialled") return { status: 404, body: "Give Twilio the webhook URL with nothing added to it." };
  const wasPickedUp = PICKED_UP.has(form.get("DialCallStatus") ?? "");
  return twiml(wasPickedUp ? HANG_UP : await connect(link, { ...ticket, unanswered: true }));
}

/** The caller is still on the line. A socket that broke is opened again, perhaps to another server. */
async function afterSocket(link: VoiceLink, ticket: Ticket, form: URLSearchParams, failures: number): Promise<string> {
  const { transfer_number } = link.settings;
  const ending = form.get("HandoffData");
  if (ending === ENDINGS.transfer && transfer_number) return dial(link, ticket, transfer_number);
  if (ending === ENDINGS.silence) return HANG_UP;
  if (ending) return connect(link, ticket);
  if (form.get("SessionStatus") === "completed") return HANG_UP;
  if (failures + 1 < MOST_FAILURES) return connect(link, ticket, failures + 1);
  return apologize(link) + HANG_UP;
}

function twiml(verbs: string): WebhookAnswer {
  return { status: 200, type: "text/xml", body: respond(verbs) };
}
