import type { Screen } from "./options.js";

/** Stands in for the origin of a route or a page that is given as a path only. */
const ANY_SITE = "https://any.invalid";

/** The screen with the most specific route that matches a page. Of equals, the first. */
export function screenAt(screens: Screen[], url: string): Screen | undefined {
  const page = URL.parse(url, ANY_SITE);
  if (!page) return undefined;
  let best: { screen: Screen; fit: number } | undefined;
  for (const screen of screens) {
    for (const route of screen.routes) {
      const fit = fitOf(URL.parse(route, ANY_SITE), page);
      if (fit !== undefined && (!best || fit > best.fit)) best = { screen, fit };
    }
  }
  return best?.screen;
}

/** A literal segment counts for more than `:name`, and `*` for less than nothing. */
function fitOf(route: URL | null, page: URL): number | undefined {
  if (!route) return undefined;
  if (route.origin !== ANY_SITE && page.origin !== ANY_SITE && route.host !== page.host) return undefined;
  if ([...route.searchParams].some(([name, value]) => page.searchParams.get(name) !== value)) return undefined;
  const wanted = segmentsOf(route, true);
  const actual = segmentsOf(page, route.hash !== "");
  let fit = route.searchParams.size;
  for (const [index, segment] of wanted.entries()) {
    if (segment === "*" && index === wanted.length - 1) return fit - 0.5;
    const open = segment === "*" || segment.startsWith(":");
    if (open ? actual[index] === undefined : segment !== actual[index]) return undefined;
    fit += open ? 1 : 2;
  }
  return actual.length === wanted.length ? fit : undefined;
}

/** The fragment counts only for routes that have one, as those of a hash router do. */
function segmentsOf({ pathname, hash }: URL, withHash: boolean): string[] {
  const path = withHash ? `${pathname}/${hash.split("?")[0]}` : pathname;
  return path.toLowerCase().split("/").filter(Boolean);
}
