import type { Json } from "../protocol/json.js";
import type { ToolDefinition } from "./definition.js";
import { keyOf, type Placeholder, placeholdersIn } from "./template.js";

/** What a field is for decides which placeholders it may hold. */
export type FieldKind = "request" | "body" | "token" | "credential" | "owner" | "confirmation";

export interface PlaceholderUse extends Placeholder {
  path: string;
  kind: FieldKind;
}

interface TemplatedText {
  text: string;
  path: string;
  kind: FieldKind;
}

/** Every placeholder in a definition, with the field that it stands in. */
export function placeholderUses(tool: ToolDefinition): PlaceholderUse[] {
  return templatedTexts(tool).flatMap(usesIn);
}

/** Every text in a definition that may hold placeholders. */
export function templatedTexts(tool: ToolDefinition): TemplatedText[] {
  const sentAsIs = tool.auth.type === "bearer" || tool.auth.type === "api_key";
  return [
    ...textsIn(tool.url, "url", "request"),
    ...textsIn(tool.headers, "headers", "request"),
    ...textsIn(tool.query_params, "query_params", "request"),
    ...textsIn(tool.job?.poll_url, "job.poll_url", "request"),
    ...textsIn(tool.body_template, "body_template", "body"),
    ...textsIn(tool.auth, "auth", sentAsIs ? "token" : "credential"),
    ...textsIn(tool.identity_secret, "identity_secret", "credential"),
    ...textsIn(tool.owner, "owner", "owner"),
    ...textsIn(tool.confirm_text, "confirm_text", "confirmation"),
    ...textsIn(tool.translations, "translations", "confirmation"),
  ];
}

/** The names of the secrets that a definition uses. */
export function secretsUsedBy(tool: ToolDefinition): string[] {
  return [...new Set(placeholderUses(tool).flatMap(({ name }) => keyOf(name, "secret") ?? []))];
}

/** The names of the arguments that `body_template` places. */
export function argumentsPlacedBy({ body_template }: ToolDefinition): string[] {
  return textsIn(body_template, "", "body")
    .flatMap(usesIn)
    .flatMap(({ name }) => keyOf(name, "args") ?? []);
}

function usesIn({ text, path, kind }: TemplatedText): PlaceholderUse[] {
  return placeholdersIn(text).map((placeholder) => ({ ...placeholder, path, kind }));
}

function textsIn(value: Json | undefined, path: string, kind: FieldKind): TemplatedText[] {
  if (typeof value === "string") return value.includes("{") ? [{ text: value, path, kind }] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => textsIn(inner, `${path}.${key}`, kind));
}
