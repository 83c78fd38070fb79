export type Child = Node | string | false | null | undefined;

/** Strings become text nodes, so nothing that is built from this can become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(name, value);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

/** For an `href` that has passed `safeUrl`. */
export function link(href: string, className: string | undefined, ...children: Child[]): HTMLAnchorElement {
  return element("a", { href, class: className, target: "_blank", rel: "noopener noreferrer" }, ...children);
}
