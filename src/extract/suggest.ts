import { closest, distance } from "fastest-levenshtein";

/** ` Did you mean "…"?` when one of the known names is near, and otherwise nothing. */
export function suggest(written: string, known: readonly string[]): string {
  const plain = written.slice(0, 64).replace(/([a-z])([A-Z])/g, "$1_$2");
  const nearest = [written.slice(0, 64), plain.toLowerCase()].flatMap((spelling) => {
    const name = known.length > 0 ? closest(spelling, known) : undefined;
    if (name && distance(spelling, name) <= Math.max(2, spelling.length / 3)) return [name];
    return known.filter((other) => spelling.length > 2 && other.startsWith(spelling));
  })[0];
  return nearest ? ` Did you mean "${nearest}"?` : "";
}
