/** A text under rewriting, which remembers where each of its characters came from. */
export interface Rewritten {
  text: string;
  starts: number[];
  ends: number[];
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function unchanged(text: string): Rewritten {
  const starts = Array.from({ length: text.length }, (_, i) => i);
  return { text, starts, ends: starts.map((i) => i + 1) };
}

/** Applies edits that are in order and do not overlap. */
export function rewrite(from: Rewritten, edits: Edit[]): Rewritten {
  if (edits.length === 0) return from;
  const to: Rewritten = { text: "", starts: [], ends: [] };
  let copied = 0;
  const put = (text: string, first: (i: number) => number, last: (i: number) => number): void => {
    to.text += text;
    for (let i = 0; i < text.length; i++) {
      to.starts.push(from.starts[first(i)] ?? 0);
      to.ends.push(from.ends[last(i)] ?? 0);
    }
  };
  const copyUpTo = (end?: number): void => {
    const position = (i: number): number => copied + i;
    put(from.text.slice(copied, end), position, position);
  };
  for (const { start, end, text } of edits) {
    copyUpTo(start);
    put(
      text,
      () => start,
      () => end - 1,
    );
    copied = end;
  }
  copyUpTo();
  return to;
}
