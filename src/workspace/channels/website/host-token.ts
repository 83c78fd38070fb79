import { z } from "zod";
import { label } from "../../../api/common.js";
import type { Visitor } from "../../../protocol/visitor.js";
import { Problem } from "../../problem.js";
import type { Services } from "../../services.js";
import type { Workspace } from "../../settings/workspace.js";
import { identitySecretOf } from "./identity-secret.js";

/** Backends write a value that a user does not have as null or as "", and often an id as a number. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return z.preprocess((value) => value || undefined, schema.optional());
}

const payloadSchema = z.object({
  sub: z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), label),
  exp: z.number().max(1e11, "Give seconds since 1970, not milliseconds."),
  email: optional(label),
  email_verified: z.unknown().optional(),
  phone: optional(label),
  name: optional(label),
  claims: optional(z.record(z.string(), z.json())),
});

/** The visitor whom the host's backend vouches for, and until when. */
export async function readHostToken(
  services: Services,
  workspace: Workspace,
  token: string,
): Promise<{ visitor: Visitor; until: number }> {
  const secret = await identitySecretOf(services, workspace);
  if (!secret) throw refused("This workspace has no identity secret.");
  const { jwtVerify } = await import("jose/jwt/verify");
  const options = { algorithms: ["HS256"], currentDate: new Date(services.store.now()) };
  const { payload } = await jwtVerify(token, Buffer.from(secret), options).catch(({ code, message }) => {
    if (code === "ERR_JWT_EXPIRED") throw new Problem(401, "token_expired", "The visitor's token has expired.");
    throw refused(`Sign it as an HS256 JWT with the workspace's identity secret (${message}).`);
  });
  const { data, error } = payloadSchema.safeParse(payload);
  if (error) throw refused(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join(" "));
  const { sub: id, exp, email_verified, ...proven } = data;
  // OpenID Connect's claim for an address that its user has only typed in. Some providers write it as text.
  if (email_verified === false || email_verified === "false") proven.email = undefined;
  return { visitor: { id, verified: true, ...proven, identitySource: "host_token" }, until: Math.ceil(exp) * 1000 };
}

function refused(reason: string): Problem {
  return new Problem(401, "invalid_token", `The visitor's token is not valid. ${reason}`);
}
