// Cuts a page's text where its drawing shows a new cell, a line through the words, or the end of a link.
import type { Drawing, Letter, Stroke } from "./pdf-drawing.js";
import type { Piece } from "./pdf-lines.js";

/** As pdf.js gives it. `rect` is its left, bottom, right and top. */
interface Annotation {
  url?: string;
  rect: [number, number, number, number];
}

/** More lines than this are a picture, such as a map. */
const mostStrokes = 5000;

/** A piece whose letters cannot be found in the drawing, as with turned text, stays as it is. */
export function cutPieces(pieces: Piece[], { letters, strokes: all }: Drawing, annotations: Annotation[]): Piece[] {
  const strokes = all.length > mostStrokes ? [] : all;
  const byBaseline = new Map<number, Letter[]>();
  /** The letters that the file placed after a gap, with no space drawn in it. */
  const afterGaps = new Map<Letter, Letter>();
  for (const [i, letter] of letters.entries()) {
    if (!letter.text.trim()) continue;
    const baseline = Math.round(letter.y);
    if (!byBaseline.get(baseline)?.push(letter)) byBaseline.set(baseline, [letter]);
    const before = letters[i - 1];
    if (letter.isPlaced && before?.text.trim() && letter.left - before.right > 1) afterGaps.set(letter, before);
  }
  const linkEnds = linkEndsOf(letters, annotations);
  const columns = new Map<number, number[]>();
  const columnOf = ({ left }: Letter): number => Math.round(left * 10);
  for (const letter of afterGaps.keys())
    if (!columns.get(columnOf(letter))?.push(letter.y)) columns.set(columnOf(letter), [letter.y]);

  /** After a border, or in line with cells of the rows nearby. */
  function opensCell(letter: Letter, size: number, crossing: Stroke[]): boolean {
    const before = afterGaps.get(letter);
    if (!before || Math.abs(before.y - letter.y) > 1) return false;
    if (crossing.some(({ left, right }) => left >= before.right && right <= letter.left && right - left < 0.1))
      return true;
    return (columns.get(columnOf(letter)) ?? []).filter((y) => Math.abs(y - letter.y) < size * 8).length > 2;
  }

  return pieces.flatMap((piece): Piece[] => {
    const { text, left, right, y, size } = piece;
    const own = (byBaseline.get(Math.round(y)) ?? []).filter((one) => one.left > left - 0.1 && one.left < right);
    if (own.length === 0 || own.map((one) => one.text).join("") !== text.replace(/\s/g, "")) return [piece];
    // At half the height of a small letter. An underline is lower.
    const crossing = strokes.filter(({ bottom, top }) => top > y + size * 0.15 && bottom < y + size * 0.45);
    const through = crossing.filter((stroke) => isStrike(stroke, byBaseline.get(Math.round(y)) ?? [], size));
    const cut: Piece[] = [];
    let at = 0;
    for (const letter of own) {
      const middle = (letter.left + letter.right) / 2;
      const isStruck = through.some((stroke) => stroke.left < middle && stroke.right > middle);
      const isCellStart = !piece.cell && opensCell(letter, size, crossing);
      const [from, last] = [at, cut.at(-1)];
      at = text.indexOf(letter.text, at) + letter.text.length;
      if (last && last.isStruck === isStruck && !isCellStart) {
        last.text += text.slice(from, at);
        last.right = letter.right;
      } else {
        const span = { left: last ? letter.left : left, right: letter.right };
        cut.push({ ...piece, ...span, text: text.slice(from, at), isStruck, isCellStart });
      }
      const address = linkEnds.get(letter);
      if (address) (cut.at(-1) as Piece).text += ` (${address})`;
    }
    // Any space at its end.
    const last = cut.at(-1) as Piece;
    Object.assign(last, { text: last.text + text.slice(at), right });
    return cut;
  });
}

/** Each link's address by its last letter, unless its words are the address. A link that wraps comes once a line. */
function linkEndsOf(letters: Letter[], annotations: Annotation[]): Map<Letter, string> {
  const links = annotations.filter(({ url = "" }) => /^(?:https?|mailto|tel):/.test(url)).slice(0, 500);
  const ends = new Map<Letter, string>();
  let words = "";
  for (const [i, { url = "", rect }] of links.entries()) {
    const [left, bottom, right, top] = rect;
    const inside = letters.filter(
      ({ text, y, ...one }) =>
        text.trim() && y > bottom - 1 && y < top - 1 && one.left > left - 1 && one.right < right + 1,
    );
    words += inside.map(({ text }) => text).join("");
    if (links[i + 1]?.url === url && (links[i + 1]?.rect[3] ?? 0) > bottom - (top - bottom)) continue;
    const last = inside.at(-1);
    if (last && !words.includes(url.replace(/^\w+:\/*|\/$/g, ""))) ends.set(last, url);
    words = "";
  }
  return ends;
}

/** It starts and ends with the text. A rule or a box that only runs behind a line does not. */
function isStrike({ left, right, top, bottom }: Stroke, letters: Letter[], size: number): boolean {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < size * 0.4;
  return (
    top - bottom < 0.1 &&
    letters.some((one) => isNear(one.left, left)) &&
    letters.some((one) => isNear(one.right, right))
  );
}
