import { createHash, createSecretKey, type KeyObject } from "node:crypto";
import { BASE_HEADERS } from "../../egress/download.js";
import { alwaysHasBody, type ToolDefinition } from "../../tool/definition.js";
import { parseTemplate, revealed, type Template } from "../../tool/template.js";
import { identityKeyOf, type Tool } from "../../tool/tool.js";
import { parseUrlTemplate, type UrlTemplate } from "../../tool/url-template.js";
import type { WorkspaceSettings } from "../compiled-tool.js";
import { type Secret, secretsOf } from "../redact.js";
import { type BodyTemplate, compileBody } from "./body.js";
import { basicCredentials } from "./encoding.js";
import { compileGrant, type Grant } from "./oauth.js";
import { secretValues, workspaceSecrets } from "./secrets.js";

export type Field = [name: string, value: Template];

const OWN_HEADERS = ["tool", "timestamp", "request-id", "identity", "signature", "request-signature"] as const;

/** All of a request that can be known before a call. */
export interface RequestPlan {
  origin: string;
  pollUrl?: UrlTemplate;
  /** Under lower-case names, with any fixed credential among them. */
  headers: Field[];
  query: Field[];
  /** A credential that goes in the query, of polls too. */
  queryKey?: Field;
  body?: BodyTemplate;
  /** The full names of Splicebox's own headers. */
  names: Record<(typeof OWN_HEADERS)[number], string>;
  signingKey?: KeyObject;
  identityKey?: KeyObject;
  grant?: Grant;
  secrets: Secret[];
  usesUserToken: boolean;
  /** Changes with the definition or with any secret that it uses. */
  fingerprint: string;
  slotKey: string;
}

export function compileRequest(tool: Tool, settings: WorkspaceSettings): RequestPlan {
  const { definition, parameters, placeholders } = tool;
  const { auth, job, body_template: template } = definition;
  const { secrets, workspaceId, headerPrefix } = settings;
  const keyFrom = (text: string): KeyObject => createSecretKey(Buffer.from(revealed(text, secrets)));
  const identityKey = definition.forward_identity ? identityKeyOf(definition) : undefined;
  const hasBody =
    alwaysHasBody(definition) || template !== undefined || parameters.some(({ location }) => location === "body");
  const grant = auth.type === "oauth2" ? compileGrant(auth, settings) : undefined;
  const hidden = [...secretValues(definition, settings), ...(grant?.basic ? [grant.basic] : [])];
  const shared = workspaceSecrets(settings);
  const own = hidden.filter((value) => !shared.some((secret) => secret.value === value));
  return {
    origin: tool.url.origin.origin,
    pollUrl: job && (parseUrlTemplate(job.poll_url) as UrlTemplate),
    headers: Object.entries(fixedHeaders(definition, settings)),
    query: Object.entries(definition.query_params ?? {}).flatMap(([name, values]) =>
      [values].flat().map((value): Field => [name, parseTemplate(String(value))]),
    ),
    queryKey: auth.type === "api_key" && auth.in === "query" ? [auth.name, parseTemplate(auth.value)] : undefined,
    body: hasBody ? compileBody(template ?? {}) : undefined,
    names: Object.fromEntries(
      OWN_HEADERS.map((name) => [name, `${headerPrefix.toLowerCase()}-${name}`]),
    ) as RequestPlan["names"],
    signingKey: auth.type === "hmac" ? keyFrom(auth.secret) : undefined,
    identityKey: identityKey === undefined ? undefined : keyFrom(identityKey),
    grant,
    secrets: [...shared, ...own.flatMap((value) => secretsOf(value))],
    usesUserToken: placeholders.some(({ name }) => name === "user"),
    fingerprint: createHash("sha256")
      .update(JSON.stringify([definition, hidden, headerPrefix, settings.issuer]))
      .digest("base64"),
    slotKey: `${workspaceId}\n${definition.name}`,
  };
}

function fixedHeaders(
  { headers = {}, auth }: ToolDefinition,
  { secrets }: WorkspaceSettings,
): Record<string, Template> {
  const own = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), parseTemplate(String(value))]),
  );
  const agent = own["user-agent"] ? [" ", ...own["user-agent"]] : [];
  const all: Record<string, Template> = {
    accept: ["application/json, */*;q=0.5"],
    ...own,
    "accept-encoding": [BASE_HEADERS["accept-encoding"]],
    "user-agent": [BASE_HEADERS["user-agent"], ...agent],
  };
  if (auth.type === "bearer") all.authorization = ["Bearer ", ...parseTemplate(auth.token)];
  if (auth.type === "api_key" && auth.in === "header") all[auth.name.toLowerCase()] = parseTemplate(auth.value);
  if (auth.type === "basic")
    all.authorization = [
      `Basic ${basicCredentials(revealed(auth.username, secrets), revealed(auth.password, secrets))}`,
    ];
  return all;
}
