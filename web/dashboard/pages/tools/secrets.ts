import type { ToolView } from "../../../../src/api/tools.js";
import { isContainer, valueAt } from "../../form/paths.js";
import type { FormState } from "../../form/use-form.js";
import type { ConfirmHosts } from "../../session/editor-hosts.js";
import type { Draft } from "./draft.js";

const CREDENTIAL_NAME = /auth|key|token|secret|password|credential|cookie|jwt|session/i;

export function hasPlaceholder(value: unknown): value is string {
  return typeof value === "string" && /\{\{.+\}\}/.test(value);
}

export function looksSecret(name: string, value: unknown): boolean {
  return CREDENTIAL_NAME.test(name) && !hasPlaceholder(value);
}

/** What a draft must not keep, beside the credentials' own fields. Some APIs take their key as the user name. */
export function secretPathsOf({ headers = {}, query_params = {}, auth }: Draft): string[] {
  const fixed = Object.entries({ headers, query_params }).flatMap(([field, pairs]) =>
    Object.entries(pairs).flatMap(([name, value]) =>
      looksSecret(name, value) ? [name.includes(".") ? field : `${field}.${name}`] : [],
    ),
  );
  const keyAsUsername = auth?.type === "basic" && (auth.password ?? "").length <= 1 && !hasPlaceholder(auth.username);
  return ["secrets", ...fixed, ...(keyAsUsername ? ["auth.username"] : [])];
}

/** Asks before a credential that is typed in the form goes to a host which another editor chose. */
export async function confirmTyped(
  { values, secretPaths }: FormState<Draft>,
  confirmHosts: ConfirmHosts,
): Promise<void> {
  const { url, auth, job, editor_hosts } = values;
  const fields = [...secretPaths, ...secretPathsOf(values)].map((path) => valueAt(values, path));
  const typed = fields.flatMap((value) => (isContainer(value) ? Object.values(value) : [value]));
  if (!typed.some((value) => value && !hasPlaceholder(value))) return;
  const addresses = [url, auth?.type === "oauth2" ? auth.token_url : undefined, job?.poll_url];
  await confirmHosts(
    editor_hosts,
    addresses.flatMap((address = "") => URL.parse(address)?.host ?? []),
  );
}

/** Names the stored credentials that `next` has no place for, and so deletes. */
export function lostCredentials({ stored_secrets = [], auth }: Partial<ToolView>, next: Draft): string | undefined {
  const lost = stored_secrets.filter((path) => {
    const [field = "", key = ""] = path.split(/\.(.*)/);
    const pairs = valueAt(next, field);
    if (field === "auth") return next.auth?.type !== auth?.type;
    return key !== "" && !(isContainer(pairs) && key in pairs);
  });
  return lost.length > 0 ? `The stored ${lost.join(", ")} will be deleted, and cannot be brought back.` : undefined;
}

export function secretsNamedIn(tools: unknown): string[] {
  const uses = JSON.stringify(tools).matchAll(/\{\{\s*secret\.(\w+)/g);
  return [...new Set(Array.from(uses, ([, name = ""]) => name))];
}

/** A value whose placeholder has since been removed is not sent. */
export function secretsFor(tools: unknown, typed: Record<string, string> = {}): Record<string, string> {
  const named = secretsNamedIn(tools);
  return Object.fromEntries(Object.entries(typed).filter(([name]) => named.includes(name)));
}

/** A draft as the API takes it. */
export function bodyOf({ secrets, ...tool }: Draft): { tool: Draft; secrets: Record<string, string> } {
  return { tool, secrets: secretsFor(tool, secrets) };
}
