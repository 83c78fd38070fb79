import type { Element } from "@mixmark-io/domino";

const neverContent = /^(?:script|style|noscript|template|iframe|canvas|select|textarea|nav|dialog|rt|rp)$/;
/** Inside an article these hold its title and its notes. Outside, they are the site's frame. */
const frame = /^(?:header|footer|aside)$/;
const frameRole = /^(?:navigation|banner|contentinfo|search|complementary|dialog|alertdialog|menu|menubar)$/;
/** Whole class names only: a page's wrapper may well be called `has-sidebar`. */
const frameName =
  /(?:^|\s)(?:nav|navbar|sidebar|footer|breadcrumbs?|toc|table-of-contents|skip-link|headerlink|cookie-(?:banner|notice|consent))(?:\s|$)/i;

interface Surroundings {
  inArticle: boolean;
  inHeading: boolean;
  /** The ids that a control on the page opens. */
  panels: Set<string>;
}

/** Removes what repeats on every page of a site, and what a reader never sees. */
export function removeBoilerplate(body: Element): void {
  const controls = Array.from(body.querySelectorAll("[aria-controls]"));
  const panels = new Set(controls.map((control) => control.getAttribute("aria-controls") ?? ""));
  prune(body, { inArticle: false, inHeading: false, panels });
}

function prune(parent: Element, around: Surroundings): void {
  for (let child = parent.firstChild, next = child; child; child = next) {
    next = child.nextSibling;
    if (child.nodeType !== 1) continue;
    const name = child.localName;
    if (isBoilerplate(child, around)) child.remove();
    else {
      const inArticle =
        around.inArticle || /^(?:main|article|section)$/.test(name) || child.getAttribute("role") === "main";
      prune(child, { ...around, inArticle, inHeading: around.inHeading || /^(?:h[1-6]|summary|dt)$/.test(name) });
    }
  }
}

function isBoilerplate(element: Element, around: Surroundings): boolean {
  const name = element.localName;
  const value = (attribute: string): string => element.getAttribute(attribute) ?? "";
  // A list of questions is often made of buttons that each open an answer.
  if (name === "button")
    return !around.inHeading && !element.hasAttribute("aria-expanded") && !/[?？؟]\W*$/.test(element.textContent);
  // An icon's name, or a price drawn a second time beside the one for screen readers.
  if ((name === "span" || name === "i") && value("aria-hidden") === "true") return isDrawnOnly(element);
  const isHidden =
    (element.hasAttribute("hidden") && value("hidden") !== "until-found") ||
    /display: ?none|visibility: ?hidden/i.test(value("style"));
  const isPanel = (): boolean =>
    around.panels.has(value("id")) ||
    /region|tabpanel/.test(value("role")) ||
    /accordion|answer|collaps|panel/i.test(value("class"));
  return (
    neverContent.test(name) ||
    (frame.test(name) && !around.inArticle) ||
    frameRole.test(value("role")) ||
    frameName.test(value("class")) ||
    (name === "div" && frameName.test(value("id"))) ||
    (isHidden && !isPanel())
  );
}

function isDrawnOnly({ textContent, previousSibling, nextSibling }: Element): boolean {
  const digitsOf = (text = ""): string => text.replace(/\D/g, "");
  const digits = digitsOf(textContent);
  if (!digits) return /^[a-z_]+$/.test(textContent.trim());
  return [previousSibling, nextSibling].some((beside) => digitsOf(beside?.textContent) === digits);
}
