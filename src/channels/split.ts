const GRAPHEMES = new Intl.Segmenter();
const BREAKS = ["\n\n", "\n", " "];

export type Measure = (text: string) => number;

/** Pieces within a vendor's limit. Each ends at a paragraph, a line or a word if it can, and never within a letter. */
export function splitText(text: string, most: number, measure: Measure = ({ length }) => length): string[] {
  const pieces: string[] = [];
  for (let rest = text.trim(); rest; ) {
    const end = rest.length <= most && measure(rest) <= most ? rest.length : endOfPiece(rest, most, measure);
    pieces.push(rest.slice(0, end).trimEnd());
    rest = rest.slice(end).trimStart();
  }
  return pieces;
}

function endOfPiece(text: string, most: number, measure: Measure): number {
  let fits = 0;
  let size = 0;
  for (const letter of text) {
    size += measure(letter);
    if (size > most) break;
    fits += letter.length;
  }
  const atBreak = BREAKS.map((mark) => text.lastIndexOf(mark, fits)).find((at) => at > fits / 2);
  // A heap of accents can be longer than the limit by itself.
  return atBreak ?? (GRAPHEMES.segment(text.slice(0, fits + 2)).containing(fits)?.index || fits);
}
