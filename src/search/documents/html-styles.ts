import type { Document } from "@mixmark-io/domino";

const meaningful = /(?:text-decoration(?:-line)?: ?[^;]{0,40}line-through|vertical-align: ?super)/i;
/** Tags and classes only. Anything else, such as `:checked`, may hold only for a moment. */
const plainSelector = /^(?:[a-z][a-z\d]*|\.[a-z_][\w-]*)(?:(?: ?> ?| )?(?:[a-z]|\.[a-z_])[\w-]*(?![\w-])){0,5}$/i;
/** Each one is a pass over the page. */
const mostSelectors = 20;

/** Copies the rules that raise text or strike it out from the page's own `<style>` onto their elements. */
export function applyStyleSheets(page: Document): void {
  const sheets = Array.from(page.querySelectorAll("style"), ({ textContent }) => textContent).join("");
  let left = mostSelectors;
  for (const rule of sheets.split("}")) {
    const [selectors = "", declarations = ""] = rule.split("{").slice(-2);
    const [look] = meaningful.exec(declarations) ?? [];
    if (!look) continue;
    // A comment may stand before the selector.
    for (const written of (selectors.split("*/").at(-1) ?? "").split(",")) {
      const selector = written.replace(/\s+/g, " ").trim();
      if (selector.length > 100 || !plainSelector.test(selector) || left-- <= 0) continue;
      for (const element of Array.from(page.querySelectorAll(selector)))
        element.setAttribute("style", `${look};${element.getAttribute("style") ?? ""}`);
    }
  }
}
