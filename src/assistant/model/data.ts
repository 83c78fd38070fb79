export const DATA_OPENING = "<data>";

/** Marks text as something to read. The text cannot close the mark itself, or open another. */
export function asData(text: string): string {
  return `${DATA_OPENING}\n${text.replace(/<(?=[\s/]{0,9}(?:data|context)\b)/gi, "&lt;")}\n</data>`;
}
