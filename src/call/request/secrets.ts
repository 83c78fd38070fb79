import { type Credential, secretPartOf, writtenCredentials } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import { revealed, secretNamed } from "../../tool/template.js";
import { secretsUsedBy } from "../../tool/templated-fields.js";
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
  const { auth } = definition;
  const values = [
    ...writtenCredentials(definition).filter(isWorthHiding).map(secretPartOf),
    ...secretsUsedBy(definition).map((name) => secretNamed(name, secrets) ?? ""),
  ];
  if (auth.type !== "basic") return values;
  const [username, password] = [revealed(auth.username, secrets), revealed(auth.password, secrets)];
  // With no real password, the user name is the key.
  return [...values, `${username}:${password}`, ...(password.length <= 1 ? [username] : [])];
}

/** A header or query value is a credential only by its name, and `X-Key-Version: 2024` must not blank out a year. */
function isWorthHiding([[field], value]: Credential): boolean {
  return field === "auth" || value.length >= SHORTEST_UNSENT;
}
