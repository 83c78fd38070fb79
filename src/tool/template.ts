/** `{{visitor.claims.plan|free}}` has the name `visitor.claims.plan` and the fallback `free`. */
export interface Placeholder {
  name: string;
  fallback?: string;
}

/** Text split once into what is fixed and what is filled, so that a filled value is never read again. */
export type Template = (string | Placeholder)[];

export const PLAIN_PLACEHOLDERS = [
  "user",
  "visitor.id",
  "visitor.email",
  "visitor.phone",
  "visitor.name",
  "language",
  "channel",
  "conversation_id",
  "request_id",
  "screen",
  "time_zone",
  "today",
  "transcript",
] as const;

export function parseTemplate(text: string): Template {
  return text.split(/\{\{([^{}]*)\}\}/).flatMap((piece, index): Template => {
    if (index % 2 === 0) return piece ? [piece] : [];
    const bar = piece.indexOf("|");
    return [
      bar < 0 ? { name: piece.trim() } : { name: piece.slice(0, bar).trim(), fallback: piece.slice(bar + 1).trim() },
    ];
  });
}

export function placeholdersIn(text: string): Placeholder[] {
  return text.includes("{{") ? parseTemplate(text).filter((part) => typeof part !== "string") : [];
}

/** `keyOf("secret.KEY", "secret")` is `KEY`; a name of another family gives nothing. */
export function keyOf(name: string, family: "secret" | "args" | "page" | "visitor.claims"): string | undefined {
  return name.startsWith(`${family}.`) ? name.slice(family.length + 1) || undefined : undefined;
}

export function fillTemplate(template: Template, fill: (placeholder: Placeholder) => string): string {
  let text = "";
  for (const part of template) text += typeof part === "string" ? part : fill(part);
  return text;
}

export type Secrets = Readonly<Record<string, string | undefined>>;

export function secretNamed(name: string, secrets: Secrets): string | undefined {
  return Object.hasOwn(secrets, name) ? secrets[name] || undefined : undefined;
}

/** A credential field with its `{{secret.NAME}}` filled in. */
export function revealed(text: string, secrets: Secrets): string {
  return fillTemplate(
    parseTemplate(text),
    ({ name, fallback }) => secretNamed(keyOf(name, "secret") ?? "", secrets) ?? fallback ?? "",
  );
}
