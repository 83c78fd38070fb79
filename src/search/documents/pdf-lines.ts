import { joinStruck, struck, superscript } from "./raised.js";

/** Text at a place on a page, in points. `y` is from the bottom. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  y: number;
  /** Of the type. */
  size: number;
  /** Which cell of a table it is in, where the file says so. */
  cell?: object;
  /** Whether it opens a cell, however close it is to the text before it. */
  isCellStart?: boolean;
  isStruck?: boolean;
}

/** Pieces that stand close together on one baseline: a line of a paragraph, or of a table's cell. */
export type Line = Piece;

/** In type sizes. It is wider than the space between words. */
const cellGap = 0.7;
/** Word's bullets are private characters of the Symbol font. */
const listMark = /^(?:[•◦▪●■*\p{Co}]|\d{1,3}(?:\.\d{1,3})*[.)]|\p{Ll}\))$/u;
const rightToLeft = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/gu;

/** Joins a page's pieces, in the order that they were drawn, which is the order of reading in nearly every file. */
export function linesOf(pieces: Piece[]): Line[] {
  const groups: { pieces: Piece[]; left: number; right: number; main: Piece }[] = [];
  for (const piece of pieces) {
    const group = groups.at(-1);
    const isSpace = !piece.text.trim();
    const size = Math.max(piece.size, group?.main.size ?? 0);
    const gap = group ? Math.max(piece.left - group.right, group.left - piece.right) : 0;
    const isAfterMark =
      group?.pieces.filter(({ text }) => text.trim()).length === 1 && listMark.test(group.main.text.trim());
    const joins =
      group &&
      group.main.cell === piece.cell &&
      (isAfterMark || !piece.isCellStart) &&
      Math.abs(piece.y - group.main.y) < size * 0.6 &&
      gap < size * (isAfterMark ? 3 : cellGap);
    // pdf.js fills each gap with a space, however wide.
    if (isSpace) {
      if (joins && piece.right - piece.left < size * cellGap) group.pieces.push(piece);
    } else if (joins) {
      group.pieces.push(piece);
      group.left = Math.min(group.left, piece.left);
      group.right = Math.max(group.right, piece.right);
      if (piece.size > group.main.size * 1.05 && (piece.text.length > 1 || /\d/.test(piece.text))) group.main = piece;
    } else groups.push({ pieces: [piece], left: piece.left, right: piece.right, main: piece });
  }
  return groups
    .map(({ pieces, left, right, main }) => ({
      text: textOf(pieces, main),
      left,
      right,
      y: main.y,
      cell: main.cell,
      size: Math.round(main.size),
    }))
    .filter(({ text }) => text);
}

export function isRightToLeft(text: string): boolean {
  return (text.match(rightToLeft)?.length ?? 0) > (text.match(/\p{Script=Latin}/gu)?.length ?? 0) / 2;
}

function textOf(drawn: Piece[], main: Piece): string {
  const pieces = inReadingOrder(drawn);
  let line = "";
  for (const [i, piece] of pieces.entries()) {
    const before = pieces[i - 1];
    if (before && Math.max(piece.left - before.right, before.left - piece.right) > main.size * 0.15) line += " ";
    const isRaised = piece.size < main.size * 0.9 && piece.y - main.y > main.size * 0.15;
    const after = (): string => pieces.slice(i + 1, i + 3).reduce((all, { text }) => all + text, "");
    const text = isRaised && piece.text.trim() ? superscript(piece.text.trim(), line.slice(-30), after()) : piece.text;
    line += piece.isStruck ? struck(text) : text;
  }
  // Arabic letters are often stored in the shape that they are drawn in.
  return joinStruck(line)
    .replace(/[\uFB00-\uFDFF\uFE70-\uFEFC]+/g, (shapes) => shapes.normalize("NFKC"))
    .replace(/^\p{Co}(?=\s)/u, "•")
    .replace(/(?<!\p{Co})\p{Co}{1,2}(?!\p{Co})/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Hebrew and Arabic are read from the right, but a number or a Latin name within them from the left. */
function inReadingOrder(pieces: Piece[]): Piece[] {
  if (!isRightToLeft(pieces.map(({ text }) => text).join(""))) return pieces;
  const ordered = pieces.toSorted((a, b) => b.left + b.right - a.left - a.right);
  const kinds = ordered.map(({ text }) =>
    text.match(rightToLeft) && !/^\p{Nd}+$/u.test(text) ? "R" : /[\p{L}\p{N}]/u.test(text) ? "L" : " ",
  );
  for (const { 0: run, index } of kinds.join("").matchAll(/L[L ]*L/g))
    ordered.splice(index, run.length, ...ordered.slice(index, index + run.length).reverse());
  return ordered;
}
