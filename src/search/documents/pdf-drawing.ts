// Where a page's letters and straight lines are. pdf.js's own text knows no lines, and joins cells that almost touch.
import { getResolvedPDFJS } from "unpdf";

/** In points. `y` is from the bottom. */
export interface Letter {
  text: string;
  left: number;
  right: number;
  y: number;
  /** Whether the file moved here to draw it, as it does for each cell. */
  isPlaced: boolean;
}

/** A straight line, or a side of a box. */
export interface Stroke {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

export interface Drawing {
  letters: Letter[];
  strokes: Stroke[];
}

type Matrix = [number, number, number, number, number, number];
type Glyph = number | { unicode: string; width: number; isSpace: boolean };

const identity: Matrix = [1, 0, 0, 1, 0, 0];
/** How many numbers follow each step of a path: move, line, two kinds of curve, and close. */
const stepLengths = [2, 2, 6, 4, 0];

const apply = ([a, b, c, d, e, f]: Matrix, x: number, y: number): [number, number] => [
  a * x + c * y + e,
  b * x + d * y + f,
];

function times(outer: Matrix, [a, b, c, d, e, f]: Matrix): Matrix {
  const turn = outer.with(4, 0).with(5, 0) as Matrix;
  return [...apply(turn, a, b), ...apply(turn, c, d), ...apply(outer, e, f)];
}

/** Follows pdf.js's list of a page's operators. */
export async function drawingOf({ fnArray, argsArray }: { fnArray: number[]; argsArray: unknown[] }): Promise<Drawing> {
  const { OPS, normalizeUnicode } = await getResolvedPDFJS();
  const drawing: Drawing = { letters: [], strokes: [] };
  let state = { page: identity, size: 0, charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
  const saved: (typeof state)[] = [];
  let line = identity;
  let advance = 0;

  function moveTo(matrix: Matrix): void {
    line = matrix;
    advance = 0;
  }

  function show(glyphs: Glyph[]): void {
    const { page, size, charSpacing, wordSpacing, stretch, rise } = state;
    const matrix = times(page, line);
    for (const glyph of glyphs) {
      if (typeof glyph === "number") {
        advance -= (glyph / 1000) * size * stretch;
        continue;
      }
      const width = (glyph.width / 1000) * size * stretch;
      const [left, y] = apply(matrix, advance, rise);
      // As in the page's text, where a ligature is its letters.
      const text = normalizeUnicode(glyph.unicode);
      drawing.letters.push({ text, left, right: left + width * matrix[0], y, isPlaced: advance === 0 });
      advance += width + (charSpacing + (glyph.isSpace ? wordSpacing : 0)) * stretch;
    }
  }

  for (const [i, operator] of fnArray.entries()) {
    const args = (argsArray[i] ?? []) as unknown[];
    const [first, second] = args as Matrix;
    if (operator === OPS.showText) show(args[0] as Glyph[]);
    else if (operator === OPS.save) saved.push({ ...state });
    else if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (operator === OPS.paintFormXObjectBegin) {
      saved.push({ ...state });
      state.page = times(state.page, (args[0] as Matrix | null) ?? identity);
    } else if (operator === OPS.transform) state.page = times(state.page, args as Matrix);
    else if (operator === OPS.beginText) moveTo(identity);
    else if (operator === OPS.setTextMatrix) moveTo([...(args[0] as Matrix)]);
    else if (operator === OPS.nextLine) moveTo(times(line, [1, 0, 0, 1, 0, -state.leading]));
    else if (operator === OPS.moveText || operator === OPS.setLeadingMoveText) {
      if (operator === OPS.setLeadingMoveText) state.leading = -second;
      moveTo(times(line, [1, 0, 0, 1, first, second]));
    } else if (operator === OPS.setFont) state.size = second;
    else if (operator === OPS.setCharSpacing) state.charSpacing = first;
    else if (operator === OPS.setWordSpacing) state.wordSpacing = first;
    else if (operator === OPS.setHScale) state.stretch = first / 100;
    else if (operator === OPS.setLeading) state.leading = first;
    else if (operator === OPS.setTextRise) state.rise = first;
    // A path that only ends is a clip, which nobody sees.
    else if (operator === OPS.constructPath && first !== OPS.endPath)
      addStrokes(drawing.strokes, (args[1] as (ArrayLike<number> | null)[])[0] ?? [], state.page);
  }
  return drawing;
}

function addStrokes(strokes: Stroke[], path: ArrayLike<number>, page: Matrix): void {
  let [x, y] = [0, 0];
  let start: [number, number] = [0, 0];
  for (let at = 0; at < path.length; ) {
    const step = path[at] ?? 0;
    const length = stepLengths[step] ?? 0;
    at += 1 + length;
    const [toX, toY] = length === 0 ? start : apply(page, path[at - 2] ?? 0, path[at - 1] ?? 0);
    if (step === 0) start = [toX, toY];
    else if (length <= 2 && Math.min(Math.abs(toX - x), Math.abs(toY - y)) < 0.1)
      strokes.push({
        left: Math.min(x, toX),
        right: Math.max(x, toX),
        bottom: Math.min(y, toY),
        top: Math.max(y, toY),
      });
    [x, y] = [toX, toY];
  }
}
