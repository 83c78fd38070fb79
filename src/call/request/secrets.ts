import type { ToolDefinition } from "../../tool/definition.js";
import { placeholdersIn, revealed, secretNamed } from "../../tool/template.js";
import { SECRET_FIELDS, secretsUsedBy } from "../../tool/templated-fields.js";
import type { WorkspaceSettings } from "../compiled-tool.js";
import { type Secret, secretsOf } from "../redact.js";
import { identityStart, REST_OF_IDENTITY } from "../sign.js";

/** A secret that a tool does not send is hidden from its results too, unless it is short enough to be a common word. */
export const SHORTEST_UNSENT = 8;

const ofWorkspace = new WeakMap<WorkspaceSettings, Secret[]>();

/** What no result in a workspace may hold: an API can store what one tool sent, and show it to another. */
export function workspaceSecrets(settings: WorkspaceSettings): Secret[] {
  let secrets = ofWorkspace.get(settings);
  if (!secrets) {
    const values = Object.values(settings.secrets).filter((value = "") => value.length >= SHORTEST_UNSENT);
    secrets = [
      ...secretsOf(identityStart(settings.issuer), REST_OF_IDENTITY),
      ...values.flatMap((value = "") => secretsOf(value)),
    ];
    ofWorkspace.set(settings, secrets);
  }
  return secrets;
}

/** The named secrets that a tool uses, and the credentials that are written into it. */
export function secretValues(definition: ToolDefinition, { secrets }: WorkspaceSettings): string[] {
  const { auth, headers = {}, identity_secret = "" } = definition;
  const fields: Record<string, string | undefined> = auth;
  const written = [identity_secret, ...SECRET_FIELDS[auth.type].map((field) => fields[field] ?? "")];
  for (const [name, value] of Object.entries(headers)) {
    if (name.toLowerCase() === "authorization") written.push(String(value).replace(/^\w+ +/, ""));
  }
  const values = [
    ...written.filter((text) => placeholdersIn(text).length === 0),
    ...secretsUsedBy(definition).map((name) => secretNamed(name, secrets) ?? ""),
  ];
  if (auth.type !== "basic") return values;
  const [username, password] = [revealed(auth.username, secrets), revealed(auth.password, secrets)];
  // With no real password, the user name is the key.
  return [...values, `${username}:${password}`, ...(password.length <= 1 ? [username] : [])];
}
