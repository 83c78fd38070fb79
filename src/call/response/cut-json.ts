interface Open {
  closer: "]" | "}";
  /** Where its last complete member ends. */
  completeTo?: number;
  /** In an object: the next string is a key. */
  expectsKey: boolean;
}

/**
 * Closes the start of a JSON object or list. Whole values stay and the value that was cut goes: a list that has whole
 * elements loses all of its cut one, since half a record reads like a whole one with fields missing.
 */
export function closeCutJson(text: string): string {
  const open: Open[] = [];
  const completed = (end: number): void => {
    const parent = open.at(-1);
    if (parent) parent.completeTo = end;
  };
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    const parent = open.at(-1);
    if (character === '"') {
      at = closingQuote(text, at);
      if (at < text.length && !parent?.expectsKey) completed(at + 1);
    } else if (character === "{" || character === "[") {
      open.push({ closer: character === "{" ? "}" : "]", expectsKey: character === "{" });
    } else if (character === "}" || character === "]") {
      open.pop();
      if (open.length === 0) return text;
      completed(at + 1);
    } else if (parent && character === ":") {
      parent.expectsKey = false;
    } else if (parent && character === ",") {
      // Only now is a number known to have had all of its digits.
      completed(at);
      parent.expectsKey = parent.closer === "}";
    }
  }
  const hasMembers = ({ completeTo }: Open): boolean => completeTo !== undefined;
  const list = open.findIndex((container) => container.closer === "]" && hasMembers(container));
  const kept = open.slice(0, (list >= 0 ? list : open.findLastIndex(hasMembers)) + 1);
  const end = kept.at(-1)?.completeTo;
  if (end === undefined) return open[0]?.closer === "]" ? "[]" : "{}";
  return (
    text.slice(0, end) +
    kept
      .map(({ closer }) => closer)
      .reverse()
      .join("")
  );
}

function closingQuote(text: string, opening: number): number {
  let at = opening + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}
