import type { Json } from "../../protocol/json.js";
import { CREDENTIAL_IN_QUERY, credentialPlaces, readAt } from "../../tool/credential-places.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { parseTemplate } from "../../tool/template.js";

/** A long run with digits and letters, which no scheme or field name is. */
const KEY_LIKE = /(?<![\w-])(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{20,}/i;

/** Credentials that a save could not take out of the definition, which every member reads and every revision keeps. */
export function exposedCredentials(definition: ToolDefinition): Issue[] {
  return [
    ...inAddresses(definition),
    ...inBody(definition.body_template, "body_template"),
    ...besidePlaceholders(definition),
  ];
}

function inAddresses({ url, auth, job }: ToolDefinition): Issue[] {
  const addresses = {
    url,
    "auth.token_url": auth.type === "oauth2" ? auth.token_url : "",
    "job.poll_url": job?.poll_url,
  };
  return Object.entries(addresses).flatMap(([path, address = ""]) =>
    [...new URLSearchParams(/\?(.*)/s.exec(address)?.[1])]
      .filter(([name, value]) => isCredential(name, value.replace(/\{+[^{}]*\}+/g, "")))
      .map(([name]) => ({
        path,
        message: `${name} looks like a credential, and every member can read an address. Move it to auth, or name a secret as {{secret.NAME}} in query_params.`,
      })),
  );
}

function isCredential(name: string, value: string): boolean {
  return name.toLowerCase() === "key" ? KEY_LIKE.test(value) : value !== "" && CREDENTIAL_IN_QUERY.test(name);
}

function inBody(part: Json | undefined, path: string): Issue[] {
  if (typeof part !== "object" || part === null) return [];
  return Object.entries(part).flatMap(([name, value]): Issue[] => {
    if (typeof value !== "string") return inBody(value, `${path}.${name}`);
    const written = parseTemplate(value)
      .filter((piece) => typeof piece === "string")
      .join("");
    // In a body, a `token` is often a coin or a word, so its value must look like a key.
    if (!isCredential(name.replace(/^token$/i, "key"), written)) return [];
    const message = `${name} looks like a credential, and every member can read the body. Write {{secret.NAME}} there.`;
    return [{ path: `${path}.${name}`, message }];
  });
}

function besidePlaceholders(definition: ToolDefinition): Issue[] {
  const message =
    "This is shown to every member, since it holds a placeholder. Store its key as a named secret, and write {{secret.NAME}} there.";
  return credentialPlaces(definition).flatMap((place) => {
    const parts = parseTemplate(String(readAt(definition, place) ?? ""));
    const texts = parts.filter((part) => typeof part === "string");
    const exposed = texts.length < parts.length && texts.some((text) => KEY_LIKE.test(text));
    return exposed ? { path: place.join("."), message } : [];
  });
}
