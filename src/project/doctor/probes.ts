import { randomBytes, randomUUID } from "node:crypto";
import { type IdentityClaims, signIdentity, signRequest } from "../../call/sign.js";
import type { OutboundRequest } from "../../egress/flight.js";
import { credentialHeader } from "../../tool/checks/headers.js";
import { revealed, type Secrets } from "../../tool/template.js";
import { identityKeyOf, type Tool } from "../../tool/tool.js";

/** A request that the owner's API should refuse. */
export interface Probe {
  name: string;
  request: OutboundRequest;
  /** What to do when it is accepted. */
  fix: string;
  /** Accepting it is a weakness, but not a fault. */
  advisory?: boolean;
}

type Headers = OutboundRequest["headers"];

const SIGNATURES = ["x-splice-signature", "x-splice-request-signature"];
const IDENTITY = "x-splice-identity";

/** Copies of a good request, each wrong in one way. A write's copies keep its `Idempotency-Key`. */
export function probesFor({ definition, verifiedOnly }: Tool, secrets: Secrets, good: OutboundRequest): Probe[] {
  const { auth } = definition;
  const signingKey = auth.type === "hmac" ? revealed(auth.secret, secrets) : undefined;
  const wrongKey = randomBytes(24).toString("hex");

  // Each has a new request id, so that an API that refuses replays is not let off by that.
  function signed(changes: Headers = {}, key = signingKey, target = good.path): OutboundRequest {
    const requestId = randomUUID();
    const headers: Headers = { ...good.headers, "x-splice-request-id": requestId, ...changes };
    if (!key) return { ...good, headers };
    const parts = {
      timestamp: headers["x-splice-timestamp"] ?? "",
      identity: headers[IDENTITY] ?? "",
      body: good.body ?? "",
    };
    const { signature, requestSignature } = signRequest(key, { ...parts, requestId, method: good.method, target });
    return {
      ...good,
      headers: { ...headers, "x-splice-signature": signature, "x-splice-request-signature": requestSignature },
    };
  }

  const probes: Probe[] = [];
  const add = (name: string, request: OutboundRequest, fix: string, advisory?: boolean): number =>
    probes.push({ name: `Refuses ${name}`, request, fix, advisory });

  if (signingKey) {
    const fix = "Check every request with verifyRequest from splicebox/verify, and answer 401 when it throws.";
    const stale = { "x-splice-timestamp": String(Number(good.headers["x-splice-timestamp"]) - 900) };
    add("a missing signature", without(signed(), SIGNATURES), fix);
    add("a wrong signature", signed({}, wrongKey), fix);
    add("a stale signature", signed(stale), "Refuse a timestamp that is more than 5 minutes from your clock.");
    const urlFix = "Check X-Splice-Request-Signature too, or a captured request can be replayed for any other record.";
    add("a signature made for another URL", signed({}, signingKey, "/another"), urlFix, true);
  }

  const credentialFix = "Check the credential on every request, and answer 401 when it is missing or wrong.";
  const credential = credentialHeader(auth)?.name.toLowerCase();
  if (auth.type === "api_key" && auth.in === "query") {
    const url = new URL(good.path, good.origin);
    const withQuery = (): OutboundRequest => ({ ...signed(), path: url.pathname + url.search });
    url.searchParams.delete(auth.name);
    add("a missing credential", withQuery(), credentialFix);
    url.searchParams.set(auth.name, wrongKey);
    add("a wrong credential", withQuery(), credentialFix);
  } else if (credential) {
    const scheme = /^(?:Bearer|Basic) /.exec(good.headers[credential] ?? "")?.[0] ?? "";
    const wrong = scheme + (auth.type === "basic" ? btoa(`someone:${wrongKey}`) : wrongKey);
    add("a missing credential", without(signed(), [credential]), credentialFix);
    add("a wrong credential", signed({ [credential]: wrong }), credentialFix);
  }

  const payload = good.headers[IDENTITY]?.split(".")[1];
  if (payload) {
    const claims: IdentityClaims = JSON.parse(Buffer.from(payload, "base64url").toString());
    const forged = signed();
    forged.headers[IDENTITY] = signIdentity(wrongKey, claims);
    add("a forged identity", forged, "Check the signature of X-Splice-Identity before you trust what it says.");
    if (verifiedOnly) {
      const unproven = { ...claims, sub: randomUUID(), verified: false, email: undefined, phone: undefined };
      const token = signIdentity(revealed(identityKeyOf(definition) ?? "", secrets), unproven);
      add(
        "an unverified identity",
        signed({ [IDENTITY]: token }),
        "Answer 403 unless the identity says verified: true.",
      );
    }
  }
  return probes;
}

function without(request: OutboundRequest, names: string[]): OutboundRequest {
  return {
    ...request,
    headers: Object.fromEntries(Object.entries(request.headers).filter(([name]) => !names.includes(name))),
  };
}
