export interface KnowledgeDocument {
  title: string;
  /** Plain text or Markdown. */
  text: string;
  url?: string;
}

export const maxDocumentBytes: number = 32 * 2 ** 20;

/** One document cannot be indexed. The message names it and says why. */
export class DocumentError extends Error {
  override readonly name = "DocumentError";
  readonly code = "unreadable_document";
  /** The file's name, or the page's address. */
  readonly source: string;

  constructor(source: string, reason: string, options?: ErrorOptions) {
    super(`${source}: ${reason}`, options);
    this.source = source;
  }
}
