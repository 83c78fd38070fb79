import type { Json } from "../protocol/json.js";
import type { Auth, ToolDefinition } from "./definition.js";
import { keyOf, type Placeholder, placeholdersIn } from "./template.js";

/** What a field is for decides which placeholders it may hold. */
export type FieldKind = "request" | "body" | "token" | "credential" | "owner" | "confirmation";

export interface PlaceholderUse extends Placeholder {
  path: string;
  kind: FieldKind;
}

/** The fields of each kind of auth that hold something secret. */
export const SECRET_FIELDS: Record<Auth["type"], string[]> = {
  none: [],
  hmac: ["secret"],
  bearer: ["token"],
  basic: ["password"],
  api_key: ["value"],
  oauth2: ["client_secret"],
};

/** Every placeholder in a definition, with the field that it stands in. */
export function placeholderUses(tool: ToolDefinition): PlaceholderUse[] {
  const sentAsIs = tool.auth.type === "bearer" || tool.auth.type === "api_key";
  return [
    ...usesIn(tool.url, "url", "request"),
    ...usesIn(tool.headers, "headers", "request"),
    ...usesIn(tool.query_params, "query_params", "request"),
    ...usesIn(tool.job?.poll_url, "job.poll_url", "request"),
    ...usesIn(tool.body_template, "body_template", "body"),
    ...usesIn(tool.auth, "auth", sentAsIs ? "token" : "credential"),
    ...usesIn(tool.identity_secret, "identity_secret", "credential"),
    ...usesIn(tool.owner, "owner", "owner"),
    ...usesIn(tool.confirm_text, "confirm_text", "confirmation"),
  ];
}

/** The names of the secrets that a definition uses. */
export function secretsUsedBy(tool: ToolDefinition): string[] {
  return [...new Set(placeholderUses(tool).flatMap(({ name }) => keyOf(name, "secret") ?? []))];
}

/** The names of the arguments that `body_template` places. */
export function argumentsPlacedBy({ body_template }: ToolDefinition): string[] {
  return usesIn(body_template, "", "body").flatMap(({ name }) => keyOf(name, "args") ?? []);
}

function usesIn(value: Json | undefined, path: string, kind: FieldKind): PlaceholderUse[] {
  if (typeof value === "string") return placeholdersIn(value).map((placeholder) => ({ ...placeholder, path, kind }));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => usesIn(inner, `${path}.${key}`, kind));
}
