import { CONTROL_CHARACTER } from "../../tool/checks/headers.js";
import { canSetHeader } from "../inputs.js";
import { blankIn, type Draft } from "./draft.js";

/** What a browser or a tracer adds, and what belongs to one request only. */
const NOISE =
  /^(?:sec-.*|user-agent|origin|referer|dnt|priority|pragma|cache-control|upgrade-insecure-requests|authority|if-none-match|if-modified-since|traceparent|tracestate|baggage|sentry-trace|newrelic|x-datadog-.*|x-b3-.*|x-request-id|x-correlation-id|postman-token|x-[cx]srf-?token|x-client-data)$/;
/** A tool sends these by itself. */
const AUTOMATIC = /^(?:content-(?:type|length)|accept-encoding|connection|idempotency-key|x-splice-.*)$/;
const SIGNATURE = /(?:^|-)(?:signature|hmac)(?:-(?:sha)?\d+)?$/;
const SCHEME = /^([A-Za-z][\w-]{0,19}) +(\S.*)$/s;

/** Moves credentials into `auth` and `secrets`, keeps what the API may need, and drops the rest. */
export function addHeaders(draft: Draft, headers: Record<string, string>): void {
  const { authorization, cookie, ...others } = headers;
  if (authorization) addAuthorization(draft, authorization);
  if (cookie) draft.notes.add("Cookies were left out: they belong to one person's session. Give the tool an API key.");

  const fromBrowser = /^Mozilla\//.test(headers["user-agent"] ?? "") || "sec-fetch-mode" in headers;
  const dropped: string[] = [];
  const kept: [string, string][] = [];
  for (const [name, value] of Object.entries(others)) {
    const isPreference =
      name === "accept-language" ? fromBrowser || value.includes(",") : fromBrowser && name === "x-requested-with";
    if (SIGNATURE.test(name)) addSignature(draft, name, value);
    else if (AUTOMATIC.test(name) || (name === "accept" && value.includes("*/*"))) continue;
    else if (NOISE.test(name) || isPreference || !canSetHeader(name) || CONTROL_CHARACTER.test(value))
      dropped.push(canShow(name) ? name : "…");
    else if (!draft.isSecret(name, value, "header")) kept.push([name, value]);
    else if (draft.auth) draft.headers.set(name, draft.addSecret(name, value));
    else draft.auth = { type: "api_key", name, value: draft.addSecret(name, value) };
  }
  for (const [name, value] of kept) {
    const isHidden = draft.repeatsSecret(value) || blankIn(value) !== undefined;
    draft.headers.set(name, isHidden ? draft.addSecret(name, value) : draft.withVariables(value));
  }
  if (dropped.length > 0) draft.notes.add(`These headers were left out: ${dropped.join(", ")}.`);
}

function canShow(name: string): boolean {
  return /^[\w-]{1,40}$/.test(name);
}

function addAuthorization(draft: Draft, value: string): void {
  const [, scheme = "", credential = value] = (blankIn(value) === undefined && SCHEME.exec(value)) || [];
  const login = /^basic$/i.test(scheme) ? readBasic(credential) : undefined;
  if (/^hmac/i.test(scheme)) addSignature(draft, "authorization", credential);
  else if (login) {
    // Many APIs take their key as the user name, so that is a secret too.
    const [username, password] = login.map(
      (part, index) => part && draft.addSecret(index ? "password" : "username", part),
    );
    draft.auth = { type: "basic", username: username ?? "", password };
  } else if (/^bearer$/i.test(scheme) && (credential.length >= 8 || blankIn(credential))) {
    draft.auth = { type: "bearer", token: draft.addSecret("token", credential) };
  } else {
    if (/signature=|response=/i.test(credential)) {
      draft.notes.add("The Authorization header was computed for this one request, so the API may refuse it again.");
    }
    draft.auth = {
      type: "api_key",
      name: "Authorization",
      value: `${scheme} ${draft.addSecret("token", credential)}`.trim(),
    };
  }
}

function readBasic(encoded: string): [string, string] | undefined {
  const login = Buffer.from(encoded, "base64").toString();
  const colon = login.indexOf(":");
  if (colon < 0 || Buffer.from(login).toString("base64") !== encoded) return undefined;
  return [login.slice(0, colon), login.slice(colon + 1)];
}

function addSignature(draft: Draft, name: string, value: string): void {
  if (draft.auth?.type === "hmac") return;
  if (draft.auth) {
    draft.notes.add(`The signature in ${name} was left out: a tool has one kind of auth.`);
    return;
  }
  // A key that short would be refused, so the owner is asked for one instead.
  const secret = draft.addSecret("signing key", value.length >= 16 || blankIn(value) ? value : "<key>");
  draft.auth = { type: "hmac", secret };
  draft.notes.add(
    `${name} holds a signature, not the key that made it: put the key in ${secret}. The tool signs each request in X-Splice-Signature.`,
  );
}
