export interface Line {
  text: string;
  /** Of the type, in points. */
  size: number;
  /** From the bottom of the page. */
  y: number;
}

const bullet = /^[•◦▪●–-]\s+/;

/** A PDF has no structure, only type on pages: larger type makes a heading, and a wider gap a paragraph. */
export function markdownOfPages(pages: Line[][]): string {
  const lines = withoutRunningLines(pages);
  const largestBody = largestBodySize(lines);
  const headingSizes = [...new Set(lines.map(({ size }) => size))].filter((size) => size > largestBody);
  headingSizes.sort((a, b) => b - a);

  const parts: string[] = [];
  let previous: Line | undefined;
  for (const line of lines) {
    const text = line.text.trim();
    const drop = (previous?.y ?? 0) - line.y;
    const follows = previous?.size === line.size && drop >= 0 && drop < line.size * 1.6;
    const level = Math.min(6, headingSizes.indexOf(line.size) + 1);
    const last = parts.at(-1) ?? "";
    if (!level && bullet.test(text)) parts.push(follows ? "\n" : "\n\n", text.replace(bullet, "- "));
    else if (!follows) parts.push("\n\n", level && text.length < 120 ? `${"#".repeat(level)} ${text}` : text);
    else if (/\p{Ll}-$/u.test(last) && /^\p{Ll}/u.test(text)) parts.splice(-1, 1, last.slice(0, -1), text);
    else parts.push(" ", text);
    previous = line;
  }
  return parts.join("").trim();
}

/** Drops page numbers, headers and footers: a first or last line that many pages have, whatever its page number. */
function withoutRunningLines(pages: Line[][]): Line[] {
  const largestBody = largestBodySize(pages.flat());
  const shapeOf = ({ text }: Line): string => text.trim().replace(/^\d+|\b\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?$/g, "#");
  const edgesOf = (lines: Line[]): Line[] =>
    lines.filter(({ size }, i) => size <= largestBody && (i === 0 || i === lines.length - 1));
  const counts = new Map<string, number>();
  for (const shape of pages.flatMap(edgesOf).map(shapeOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  const often = Math.max(3, pages.length / 3);
  const running = new Set(pages.flatMap(edgesOf).filter((line) => (counts.get(shapeOf(line)) ?? 0) >= often));
  return pages.flat().filter((line) => !running.has(line));
}

/** A little over the size that most of the text has. */
function largestBodySize(lines: Line[]): number {
  const lengths = new Map<number, number>();
  for (const { size, text } of lines) lengths.set(size, (lengths.get(size) ?? 0) + text.length);
  return 1.12 * ([...lengths].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0);
}
