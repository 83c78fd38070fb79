import { isContainer, valueAt, withValue } from "../../../form/paths.js";

export type CardValue =
  string | { path?: string; text?: string; format?: string; currency?: string; labels?: Record<string, string> };

/** The places on a card that a click can fill, in the order in which they are offered. */
export const PLACES = {
  title: "Title",
  subtitle: "Subtitle",
  "metric.value": "Figure",
  badges: "Badge",
  link: "Link",
  image: "Image",
  "items.title": "Item title",
  "items.subtitle": "Item subtitle",
  "items.value": "Item figure",
  "items.badge": "Item badge",
  "items.link": "Item link",
  "items.image": "Item image",
};
export type Place = keyof typeof PLACES;

/** The way to a value in a response. A number indexes a list. */
export type Keys = (string | number)[];

export function pathOf(keys: Keys): string {
  return keys.map((key) => String(key).replaceAll(".", "\\.")).join(".");
}

/** Without its blank parts. A card with nothing in it is no card. */
export function pruned(value: unknown): unknown {
  if (!isContainer(value)) return value === "" ? undefined : value;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    // A blank label hides its value.
    const kept = key === "labels" ? inner : pruned(inner);
    return kept === undefined ? [] : [[key, kept] as const];
  });
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, kept]) => kept) : Object.fromEntries(entries);
}

/** The card with the clicked value in a place, or `undefined` when an item's place is given a value in no list. */
export function mapped(card: unknown, place: Place, keys: Keys): unknown {
  const withPath = (card: unknown, path: string): unknown =>
    withValue(card, valueAt(card, `${place}.path`) ? `${place}.path` : place, path);

  if (place === "badges") {
    // A list of words gives a badge for each.
    const path = pathOf(typeof keys.at(-1) === "number" ? keys.slice(0, -1) : keys);
    const badges = (valueAt(card, place) ?? []) as CardValue[];
    return withValue(card, place, badges.includes(path) ? badges : [...badges, path]);
  }
  if (!place.startsWith("items.")) return withPath(card, pathOf(keys));

  const lists = keys.flatMap((key, at) => (typeof key === "number" && at < keys.length - 1 ? [at] : []));
  const at = lists.find((at) => pathOf(keys.slice(0, at)) === (valueAt(card, "items.path") ?? "")) ?? lists.at(-1);
  if (at === undefined) return undefined;
  return pruned(withPath(withValue(card, "items.path", pathOf(keys.slice(0, at))), pathOf(keys.slice(at + 1))));
}

export function nextPlace(card: unknown, after: Place): Place {
  const places = Object.keys(PLACES) as Place[];
  if (after === "badges") return after;
  return places.slice(places.indexOf(after) + 1).find((place) => valueAt(card, place) === undefined) ?? after;
}
