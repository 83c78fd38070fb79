import { BASE_HEADERS } from "../../egress/download.js";
import type { OutboundRequest } from "../../egress/flight.js";
import { isObject } from "../../protocol/json.js";
import type { Auth } from "../../tool/definition.js";
import { revealed } from "../../tool/template.js";
import type { Call } from "../call-state.js";
import type { WorkspaceSettings } from "../compiled-tool.js";
import { within } from "../deadline.js";
import { Failure } from "../failure.js";
import { excerptOf, readBody } from "../read-body.js";
import { secretsOf } from "../redact.js";
import { vendorAdvice } from "../vendor-advice.js";
import { basicCredentials, percentEncode, toPairs } from "./encoding.js";
import type { IssuedToken } from "./token-cache.js";

/** A client-credentials grant, ready to be sent. */
export interface Grant {
  key: string;
  request: OutboundRequest;
  /** The credentials as they stand in the Basic header, when they go there. */
  basic?: string;
  /** Where the bare token goes, when it is not a bearer token. */
  header?: string;
}

const DEFAULT_LIFE_S = 3600;

export function compileGrant(
  auth: Extract<Auth, { type: "oauth2" }>,
  { secrets, workspaceId }: WorkspaceSettings,
): Grant {
  const [id, secret] = [revealed(auth.client_id, secrets), revealed(auth.client_secret, secrets)];
  // RFC 6749 §2.3.1: each is form-encoded before the two are joined.
  const formEncoded = (text: string): string => percentEncode(text).replaceAll("%20", "+");
  const basic = auth.client_auth === "basic" ? basicCredentials(formEncoded(id), formEncoded(secret)) : undefined;
  const fields = {
    grant_type: "client_credentials",
    ...(!basic && { client_id: id, client_secret: secret }),
    ...(auth.scopes && { scope: revealed(auth.scopes, secrets) }),
    ...(auth.audience && { audience: revealed(auth.audience, secrets) }),
  };
  const { origin, pathname, search } = new URL(auth.token_url);
  const request = {
    method: "POST",
    origin,
    path: pathname + search,
    headers: {
      ...BASE_HEADERS,
      accept: "application/json",
      "content-type": "application/x-www-form-urlencoded",
      ...(basic && { authorization: `Basic ${basic}` }),
    },
    body: Object.entries(fields)
      .flatMap(([name, value]) => toPairs(name, value, "repeated"))
      .join("&"),
    repeatable: true,
  };
  const header = auth.token_header?.toLowerCase();
  return { key: JSON.stringify([workspaceId, request, header]), request, basic, header };
}

/** The grant's token, and whether it was already there. */
export async function accessToken(
  call: Call,
  grant: Grant,
  timeoutMs: number,
): Promise<{ value: string; cached: boolean }> {
  const { tokens } = call.runtime;
  const cached = tokens.get(grant.key);
  const fetching = (): Promise<string> => tokens.fetch(grant.key, () => issue(call, grant));
  const value = cached ?? (await within(fetching(), timeoutMs, tooSlow, call.options.signal));
  call.secrets = [...call.secrets, ...secretsOf(value)];
  return { value, cached: cached !== undefined };
}

async function issue(call: Call, { request }: Grant): Promise<IssuedToken> {
  const limits = { timeoutMs: call.tool.definition.timeout_ms, maxBytes: 256 * 1024 };
  const { error, response } = await call.runtime.transport.send(request, limits);
  if (error)
    throw new Failure(error.code === "egress_refused" ? error.code : "auth_failed", `The token URL: ${error.message}`);
  if (response.status >= 300) {
    const said = excerptOf(response, call.secrets);
    const advice = vendorAdvice(said) ?? "Check the client id, secret, scopes and client_auth.";
    throw new Failure("auth_failed", `The token URL answered ${response.status}. ${advice} It said: ${said}`);
  }
  const { json } = readBody(response, []);
  const { access_token: value, expires_in: life } = isObject(json) ? json : {};
  // The body is left out of the message, since it may hold a token under another name.
  if (typeof value !== "string" || !/^[ -~]+$/.test(value)) {
    throw new Failure(
      "auth_failed",
      "The token URL's answer has no usable access_token. Check that it is the token endpoint.",
    );
  }
  const stated = typeof life === "number" || (typeof life === "string" && /^\d+(?:\.\d+)?$/.test(life));
  return { value, lifeMs: 1000 * (stated ? Number(life) : DEFAULT_LIFE_S) };
}

function tooSlow(): Failure {
  return new Failure("timeout", "The token URL did not answer in time. Check it, or raise timeout_ms.");
}
