type Attributes = Record<string, string | undefined>;

const neverContent = /^(?:script|style|noscript|template|svg|iframe|canvas|select|textarea|nav|dialog)$/;
/** Inside an article these hold its title and its notes. Outside, they are the site's frame. */
const frame = /^(?:header|footer|aside)$/;
const frameRole = /^(?:navigation|banner|contentinfo|search|complementary|dialog|alertdialog|menu|menubar)$/;
/** Whole class names only: a page's wrapper may well be called `has-sidebar`. */
const frameName =
  /(?:^|\s)(?:nav|navbar|sidebar|footer|breadcrumbs?|toc|table-of-contents|skip-link|headerlink|cookie-(?:banner|notice|consent))(?:\s|$)/i;

export interface Surroundings {
  inArticle: boolean;
  inHeading: boolean;
  /** The ids that a control on the page opens. */
  panels: Set<string>;
}

/** True for an element that repeats on every page of a site, or that a reader never sees. */
export function isBoilerplate(name: string, attributes: Attributes, around: Surroundings): boolean {
  if (name === "html" || name === "body") return false;
  // A list of questions is often made of buttons that each open an answer.
  if (name === "button") return !around.inHeading && attributes["aria-expanded"] === undefined;
  return (
    neverContent.test(name) ||
    (frame.test(name) && !around.inArticle) ||
    frameRole.test(attributes.role ?? "") ||
    frameName.test(attributes.class ?? "") ||
    (name === "div" && frameName.test(attributes.id ?? "")) ||
    (isHidden(attributes) && !isPanel(attributes, around))
  );
}

function isHidden({ hidden, style = "" }: Attributes): boolean {
  return (hidden !== undefined && hidden !== "until-found") || /display: ?none|visibility: ?hidden/i.test(style);
}

function isPanel({ id = "", role = "", class: names = "" }: Attributes, { panels }: Surroundings): boolean {
  return panels.has(id) || /region|tabpanel/.test(role) || /accordion|answer|collaps|panel/i.test(names);
}
