import { bareHost, parseAllowlist } from "../../egress/allowlist.js";
import { portOf } from "../../egress/policy.js";
import type { Fields } from "../../tool/credential-places.js";
import { readAt } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { keyOf } from "../../tool/template.js";
import type { Tool } from "../../tool/tool.js";
import { parseUrlTemplate, type UrlTemplate } from "../../tool/url-template.js";
import type { NamedSecrets } from "./secrets/secrets.js";

/** Where a valid tool's requests, token requests and polls go. One that it does not make counts as the first. */
function originsOf({ url, auth, job }: ToolDefinition): URL[] {
  const addresses = [url, auth.type === "oauth2" ? auth.token_url : url, job?.poll_url ?? url];
  return addresses.map((address) => (parseUrlTemplate(address) as UrlTemplate).origin);
}

/** The hosts that a secret must list for these tools to use it. */
export function hostsOf(definitions: ToolDefinition[]): string[] {
  return [...new Set(definitions.flatMap(originsOf).map(({ host }) => host))];
}

/** The hosts of the addresses among these fields. */
export function hostsIn(fields: Fields): string[] {
  const addresses = [fields.url, readAt(fields, ["auth", "token_url"]), readAt(fields, ["job", "poll_url"])];
  return addresses.flatMap((address) => URL.parse(String(address))?.host ?? []);
}

export function sameOrigins(a: ToolDefinition, b: ToolDefinition): boolean {
  return originsOf(a).join() === originsOf(b).join();
}

/** The named secrets that this tool would send to a host which they do not list. */
export function strayingSecrets({ definition, placeholders }: Tool, secrets: NamedSecrets): Issue[] {
  const origins = originsOf(definition);
  return placeholders.flatMap(({ name, path }) => {
    const secret = secrets.get(keyOf(name, "secret") ?? "");
    const lists = secret && parseAllowlist(secret.hosts);
    const stranger = lists && origins.find((origin) => !lists(bareHost(origin.hostname), portOf(origin)));
    return stranger
      ? [
          {
            path,
            message: `{{${name}}} may not go to ${stranger.host}. Add that host to the secret, with its value typed again.`,
          },
        ]
      : [];
  });
}
