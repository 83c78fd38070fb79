/** A percent escape (encoded any number of times), a JSON escape (likewise), or a character that one could stand for. */
const SPELLING =
  /%(?:25)*[\da-f]{2}|\\+ud[89ab][\da-f]{2}\\+ud[c-f][\da-f]{2}|\\+(?:u[\da-f]{4})?|[\ud800-\udbff][\udc00-\udfff]|[^!-~]/gi;
/** Backslashes are dropped, so a line break must read as the `n` of `\n`. A form writes a space as `+`. */
const ALIKE: Record<string, string> = { "\\": "", " ": "+", "\n": "n", "\r": "r", "\t": "t", "\f": "f", "\b": "b" };

/** An escape that stands for a letter or a digit, which few encoders write. */
export const HIDES_LETTERS = /(?:%(?:25)?|\\u00)(?:3\d|[46][1-9a-f]|[57][\da])/i;

/** One spelling for all the ways in which percent-encoding and JSON can write a text. It is for comparing only. */
export function fold(text: string): string {
  return text.replace(SPELLING, foldOne);
}

/** Where ranges of `fold(text)` are in `text`. */
export function unfold(text: string, ranges: [number, number][]): [number, number][] {
  if (ranges.length === 0) return [];
  const starts: number[] = [];
  const ends: number[] = [];
  let next = 0;
  const take = (length: number, folded: number): void => {
    for (let left = folded; left > 0; left--) {
      starts.push(next);
      ends.push(next + length);
    }
    next += length;
  };
  for (const { 0: spelling, index } of text.matchAll(SPELLING)) {
    while (next < index) take(1, 1);
    take(spelling.length, foldOne(spelling).length);
  }
  while (next < text.length) take(1, 1);
  return ranges.map(([start, end]) => [starts[start] ?? 0, ends[end - 1] ?? text.length]);
}

/** The UTF-8 bytes that a spelling stands for, one character each. */
function foldOne(spelling: string): string {
  if (Object.hasOwn(ALIKE, spelling)) return ALIKE[spelling] ?? "";
  const character = (hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  const bytes = spelling.startsWith("%")
    ? character(spelling.slice(-2))
    : Buffer.from(spelling.replace(/\\+(?:u(.{4}))?/gi, (_, hex?: string) => (hex ? character(hex) : ""))).toString(
        "latin1",
      );
  return ALIKE[bytes] ?? bytes;
}
