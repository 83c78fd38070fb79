import type { Auth } from "../definition.js";
import type { Issue } from "../invalid-tool.js";
import type { Check } from "./check.js";

export const DEFAULT_HEADER_PREFIX = "X-Splice";
export const CONTROL_CHARACTER = /\p{Cc}/u;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const RESERVED =
  /^(?:host|cookie|content-.*|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|accept-encoding|idempotency-key)$/i;

/** Such as `application/merge-patch+json`, or `application/json; version=2`. */
export const JSON_TYPE: RegExp = /^\w+\/(?:[\w.-]{1,100}[+-])?json(?: ?; ?[\w-]{1,40}=[\w"/:.-]{1,200}){0,5}$/i;

/** Whether Splicebox alone may set a header. */
export function isReservedHeader(name: string, prefix: string = DEFAULT_HEADER_PREFIX): boolean {
  return RESERVED.test(name) || name.toLowerCase().startsWith(`${prefix.toLowerCase()}-`);
}

export const headerChecks: Check[] = [
  {
    reads: ["headers", "auth"],
    *check({ definition: { headers = {}, auth, body_format } }, { headerPrefix }): Iterable<Issue> {
      const credential = credentialHeader(auth);
      const taken = new Set(credential ? [credential.name.toLowerCase()] : []);
      if (credential) yield* nameIssues(credential.name, credential.path, headerPrefix);
      for (const [name, value] of Object.entries(headers)) {
        const path = `headers.${name}`;
        const namesJsonType = /^content-type$/i.test(name) && body_format === "json" && JSON_TYPE.test(String(value));
        if (!namesJsonType) yield* nameIssues(name, path, headerPrefix);
        if (taken.has(name.toLowerCase()))
          yield { path, message: `${name} is already set, by auth or by another header. Keep one.` };
        if (CONTROL_CHARACTER.test(String(value)))
          yield { path, message: "A header cannot hold a line break or control character. Remove it." };
        taken.add(name.toLowerCase());
      }
    },
  },
  {
    reads: ["parameters"],
    *check({ parameters }, { headerPrefix }): Iterable<Issue> {
      for (const { name, path } of parameters.filter(({ location }) => location === "header")) {
        yield* nameIssues(name, path, headerPrefix);
        if (/^(?:authorization|user-agent)$/i.test(name)) {
          yield { path, message: `${name} cannot come from the conversation. Set it with auth, or in headers.` };
        }
      }
    },
  },
];

/** The header that carries the credential, and the field that chooses it. */
export function credentialHeader(auth: Auth): { name: string; path: string } | undefined {
  if (auth.type === "api_key") return auth.in === "header" ? { name: auth.name, path: "auth.name" } : undefined;
  if (auth.type === "oauth2" && auth.token_header) return { name: auth.token_header, path: "auth.token_header" };
  return auth.type === "none" || auth.type === "hmac" ? undefined : { name: "Authorization", path: "auth" };
}

function* nameIssues(name: string, path: string, prefix: string | undefined): Iterable<Issue> {
  if (!HEADER_NAME.test(name))
    yield { path, message: `"${name}" is not a header name. Use letters, digits and hyphens.` };
  if (!isReservedHeader(name, prefix)) return;
  const fix = /^content-type$/i.test(name)
    ? "Remove it and set body_format, or name a JSON type in headers."
    : "Remove it.";
  yield { path, message: `${name} is a header that a tool cannot set. ${fix}` };
}
