/** The entry of `known` that serves a language: its own spelling if there is one, and otherwise its base language's. */
export function matchLanguage(language: string | undefined, known: readonly string[]): string | undefined {
  if (!language) return undefined;
  const wanted = normal(language);
  const base = baseOf(wanted);
  return (
    known.find((tag) => normal(tag) === wanted) ??
    known.find((tag) => normal(tag) === base) ??
    known.find((tag) => baseOf(normal(tag)) === base)
  );
}

/** The visitor's language when the workspace and the tool both have it, and otherwise the workspace's primary one. */
export function languageFor(
  visitor: string | undefined,
  workspace: readonly string[],
  tool: readonly string[] = [],
): string {
  const [primary = "en"] = workspace;
  return (
    (matchLanguage(visitor, workspace) && matchLanguage(visitor, tool)) || (matchLanguage(primary, tool) ?? primary)
  );
}

function normal(tag: string): string {
  return tag.toLowerCase().replaceAll("_", "-");
}

function baseOf(tag: string): string {
  return tag.split("-", 1)[0] ?? tag;
}
