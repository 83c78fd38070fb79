import { createEgressPolicy } from "../../egress/policy.js";
import type { ToolInput } from "../../tool/definition.js";
import { canSetHeader } from "../inputs.js";
import { secretName, secretPlaceholder } from "../names.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { summarise } from "./prose.js";
import type { References } from "./references.js";
import { type Server, serverAt } from "./server.js";

type Auth = NonNullable<ToolInput["auth"]>;

/** The first credential is the tool's `auth`. Further API keys become fixed headers and query values. */
export interface Security {
  auth?: Auth;
  keys: Extract<Auth, { type: "api_key" }>[];
  notes: string[];
}

const publicOnly = createEgressPolicy();

/** Of the alternatives that an operation accepts, the one that a tool can meet with the fewest drawbacks. */
export function chooseSecurity(requirements: unknown[], server: Server, references: References): Security {
  const { components, securityDefinitions } = references.document;
  const schemes = nodeOf(nodeOf(components).securitySchemes ?? securityDefinitions);
  let best: (Security & { unmet: number }) | undefined;

  for (const requirement of requirements.slice(0, 20)) {
    const needs = Object.entries(nodeOf(requirement));
    references.spend(needs.length);
    if (needs.length === 0) continue;
    const security = { keys: [], notes: [], unmet: 0 } as Security & { unmet: number };
    const found = needs.slice(0, 8).map(([name, scopes]) => {
      const scheme = references.follow(Object.hasOwn(schemes, name) ? schemes[name] : undefined);
      return { name, auth: authFor(name, scheme, listOf(scopes), server, security.notes) };
    });
    const taken = new Set<string>();
    for (const { name, auth } of found.sort((a, b) => Number(isKey(a.auth)) - Number(isKey(b.auth)))) {
      const place = isKey(auth) ? `${auth.in} ${auth.name.toLowerCase()}` : "header authorization";
      if (auth && taken.has(place)) continue;
      if (!auth) {
        security.unmet++;
        security.notes.push(`A tool cannot sign in with the "${name}" scheme. Set auth yourself.`);
        continue;
      }
      taken.add(place);
      if (!security.auth) security.auth = auth;
      else if (isKey(auth)) security.keys.push(auth);
    }
    if (!best || (security.unmet - best.unmet || drawbacksOf(security) - drawbacksOf(best)) < 0) best = security;
  }
  return best ?? { keys: [], notes: [] };
}

/** A key in a header comes before an account's password, and before a key in the address, which servers log. */
function drawbacksOf({ auth, notes }: Security): number {
  if (!isKey(auth)) return notes.length + (auth?.type === "basic" ? 0.5 : 0);
  return auth.in === "query" ? 0.5 : 0;
}

function isKey(auth: Auth | undefined): auth is Security["keys"][number] {
  return auth?.type === "api_key";
}

function authFor(name: string, scheme: Node, scopes: unknown[], server: Server, notes: string[]): Auth | undefined {
  const secret = (part = "", hostname = server.hostname): string =>
    secretPlaceholder(secretName(hostname, `${name} ${part}`));
  const kind = textOf(scheme.type === "http" ? scheme.scheme : scheme.type).toLowerCase();

  if (kind === "bearer") return { type: "bearer", token: secret() };
  if (kind === "basic") return { type: "basic", username: secret("username"), password: secret("password") };
  if (kind === "apikey") {
    const key = textOf(scheme.name).trim();
    const inHeader = scheme.in === "header" && canSetHeader(key);
    if (!inHeader && !(scheme.in === "query" && /^[^{}]+$/.test(key))) return undefined;
    if (/^authorization$/i.test(key)) {
      const described = summarise(scheme.description);
      const quoted = described && ` The document says: ${described}`;
      notes.push(`${secret()} is the whole Authorization header, with any prefix.${quoted}`);
    }
    return { type: "api_key", name: key, value: secret(), in: inHeader ? "header" : "query" };
  }
  if (kind !== "oauth2" && kind !== "openidconnect") return undefined;

  const flow = nodeOf(scheme.flow === "application" ? scheme : nodeOf(scheme.flows).clientCredentials);
  const issuer = flow.tokenUrl ? serverAt(textOf(flow.tokenUrl), `${server.base}/`) : undefined;
  const url = issuer && new URL(textOf(flow.tokenUrl), `${server.base}/`);
  if (!url || (url.origin !== new URL(server.base).origin && publicOnly.refuseUrl(url))) {
    notes.push(`A tool cannot get a "${name}" token by itself, so it sends the one in ${secret("token")}.`);
    return { type: "bearer", token: secret("token") };
  }
  notes.push(...issuer.notes);
  const wanted = scopes
    .slice(0, 50)
    .map(textOf)
    .filter((scope) => /^[^\s{}]{1,200}$/.test(scope));
  return {
    type: "oauth2",
    token_url: url.origin + url.pathname,
    client_id: secret("client id", url.hostname),
    client_secret: secret("client secret", url.hostname),
    ...(wanted.length > 0 && { scopes: wanted.join(" ") }),
  };
}
