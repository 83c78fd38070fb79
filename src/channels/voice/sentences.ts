/** A line's end, or a sentence's. A full stop after a digit may be a list's or an ordinal's. */
const BREAK = /\n|(?<=(?:\D\.|[!?।。！？])) (?=\S)/g;

/** Cuts text that is still being written after its last whole sentence, and never inside a link or an emphasis. */
export function splitFinished(text: string): [finished: string, rest: string] {
  let end = 0;
  for (const { 0: mark, index } of text.matchAll(BREAK)) {
    if (mark === "\n" || isClosed(text.slice(end, index))) end = index + 1;
  }
  return [text.slice(0, end), text.slice(end)];
}

function isClosed(text: string): boolean {
  const isPaired = (mark: string): boolean => text.split(mark).length % 2 === 1;
  return text.lastIndexOf("[") <= text.lastIndexOf("]") && isPaired("**") && isPaired("`");
}
