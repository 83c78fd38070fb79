import type { Draft } from "./draft.js";

const CREDENTIAL_NAME = /auth|key|token|secret|password|credential|cookie/i;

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
