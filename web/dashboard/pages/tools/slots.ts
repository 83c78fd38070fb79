/** A `{slot}`, as the server reads one. A `{{placeholder}}` is none, even while it is half typed. */
export const SLOT = /(?<!\{)\{([\w.$[\]-]+)\}/g;

/** The slots in a URL's path, each with the text that leads up to it, such as `orders/`. */
export function slotPlaces(url = ""): Map<string, string> {
  const [path = ""] = url.split("?");
  const leadUpTo = (index: number): string => path.slice(0, index).replace(SLOT, "{}").split("/").slice(-2).join("/");
  return new Map(Array.from(path.matchAll(SLOT), ({ 1: name = "", index }) => [name, leadUpTo(index)]));
}

export function slotsIn(url?: string): string[] {
  return [...slotPlaces(url).keys()];
}
