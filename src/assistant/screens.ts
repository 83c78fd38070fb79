import { unescape as unescapeUrl } from "node:querystring";
import type { Screen } from "./options.js";

/** Stands in for the origin of a route or a page that is given as a path only. */
const ANY_SITE = "https://any.invalid";

/** The screen with the most specific route that matches a page. Of equals, the first. */
export function screenAt(screens: Screen[], url: string): Screen | undefined {
  return bestRoute(screens, url)?.screen;
}

/** What stands in a page's address for each `:name` of the screen's route that fits it best. */
export function routeValues(screen: Screen, url: string): Record<string, string> {
  const best = bestRoute([screen], url);
  if (!best) return {};
  const actual = segmentsOf(best.page, best.route.hash !== "");
  return Object.fromEntries(
    segmentsOf(best.route, true).flatMap((segment, index) =>
      segment.startsWith(":") ? [[unescapeUrl(segment.slice(1)), unescapeUrl(actual[index] ?? "")]] : [],
    ),
  );
}

function bestRoute(screens: Screen[], url: string): { screen: Screen; route: URL; page: URL } | undefined {
  const page = URL.parse(url, ANY_SITE);
  if (!page) return undefined;
  let best: { screen: Screen; route: URL; page: URL; fit: number } | undefined;
  for (const screen of screens) {
    for (const route of screen.routes.flatMap((written) => URL.parse(written, ANY_SITE) ?? [])) {
      const fit = fitOf(route, page);
      if (fit !== undefined && (!best || fit > best.fit)) best = { screen, route, page, fit };
    }
  }
  return best;
}

/** A literal segment counts for more than `:name`, and `*` for less than nothing. */
function fitOf(route: URL, page: URL): number | undefined {
  if (route.origin !== ANY_SITE && page.origin !== ANY_SITE && route.host !== page.host) return undefined;
  if ([...route.searchParams].some(([name, value]) => page.searchParams.get(name) !== value)) return undefined;
  const wanted = segmentsOf(route, true);
  const actual = segmentsOf(page, route.hash !== "");
  let fit = route.searchParams.size;
  for (const [index, segment] of wanted.entries()) {
    if (segment === "*" && index === wanted.length - 1) return fit - 0.5;
    const open = segment === "*" || segment.startsWith(":");
    if (open ? actual[index] === undefined : segment.toLowerCase() !== actual[index]?.toLowerCase()) return undefined;
    fit += open ? 1 : 2;
  }
  return actual.length === wanted.length ? fit : undefined;
}

/** The fragment counts only for routes that have one, as those of a hash router do. */
function segmentsOf({ pathname, hash }: URL, withHash: boolean): string[] {
  const path = withHash ? `${pathname}/${hash.split("?")[0]}` : pathname;
  return path.split("/").filter(Boolean);
}
