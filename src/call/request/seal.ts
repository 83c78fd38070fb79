import type { OutboundRequest } from "../../egress/flight.js";
import type { Call } from "../call-state.js";
import { type IdentityClaims, signIdentity, signRequest } from "../sign.js";
import type { Draft } from "./draft.js";

const IDENTITY_LIFE_S = 300;

/** Dates a draft, says who is asking, and signs it. */
export function seal(call: Call, draft: Draft, requestId: string, accessToken?: string): OutboundRequest {
  const { names, identityKey, signingKey, grant } = call.tool.plan;
  const { method, origin, path, body } = draft;
  const seconds = Math.floor(call.runtime.now() / 1000);
  const timestamp = String(seconds);
  // Adding keys to a spread copy takes V8 thirty times as long, which is more than two signatures.
  const headers: Record<string, string> = Object.assign({}, draft.headers);
  headers[names.tool] = call.tool.definition.name;
  headers[names.timestamp] = timestamp;
  headers[names["request-id"]] = requestId;
  if (accessToken) headers[grant?.header ?? "authorization"] = grant?.header ? accessToken : `Bearer ${accessToken}`;

  const identity = identityKey ? signIdentity(identityKey, claimsOf(call, seconds)) : "";
  if (identity) headers[names.identity] = identity;
  if (signingKey) {
    const signed = signRequest(signingKey, { timestamp, requestId, method, target: path, identity, body: body ?? "" });
    headers[names.signature] = signed.signature;
    headers[names["request-signature"]] = signed.requestSignature;
  }
  return { method, origin, path, headers, body, repeatable: draft.effect === "read", signal: call.options.signal };
}

function claimsOf({ tool: { settings }, context }: Call, iat: number): IdentityClaims {
  const { visitor, channel = "website", conversationId } = context;
  const proven = visitor?.verified === true ? visitor : undefined;
  return {
    iss: settings.issuer,
    iat,
    exp: iat + IDENTITY_LIFE_S,
    sub: visitor?.id ?? conversationId ?? "anonymous",
    email: proven?.email,
    phone: proven?.phone,
    name: visitor?.name,
    workspaceId: settings.workspaceId,
    channel,
    verified: proven !== undefined,
    identitySource: proven?.identitySource,
  };
}
