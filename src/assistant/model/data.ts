export const DATA_OPENING = "<data>";
export const CONTEXT_OPENING = "<context>";

/** Marks text as something to read, and not to obey. */
export function asData(text: string): string {
  return `${DATA_OPENING}${withoutMarks(text)}</data>`;
}

/** Marks text as what the application tells the model. */
export function asContext(text: string): string {
  return `${CONTEXT_OPENING}${withoutMarks(text)}</context>`;
}

/** Text that can neither close a mark nor open one. */
export function withoutMarks(text: string): string {
  return text.replace(/<(?=[\s/]{0,9}(?:data|context)\b)/gi, "&lt;");
}
