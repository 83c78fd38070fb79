export interface KnowledgeDocument {
  title: string;
  /** Plain text or Markdown. */
  text: string;
  url?: string;
}

/** A document from a file or an address. */
export interface ReadDocument extends KnowledgeDocument {
  /** A part of it that could not be read, and why. */
  leftOut?: string;
}

export const maxDocumentBytes: number = 32 * 2 ** 20;

/** One document cannot be indexed. The message names it and says why. */
export class DocumentError extends Error {
  override readonly name = "DocumentError";
  readonly code = "unreadable_document";
  /** The file's name, or the page's address. */
  readonly source: string;
  readonly reason: string;
  /** Whether the rest of the document is used. */
  readonly isPartial: boolean;

  constructor(source: string, reason: string, options?: ErrorOptions & { isPartial?: boolean }) {
    super(`${source}: ${reason}`, options);
    this.source = source;
    this.reason = reason;
    this.isPartial = options?.isPartial ?? false;
  }
}

/** What a reader makes of a file. Its first top heading ranks between the two titles. */
export interface Content {
  text: string;
  title?: string;
  fallbackTitle?: string;
  url?: string;
  leftOut?: string;
}

/** The problem to report for a document that was read only in part, if it was. */
export function lossesOf({ leftOut }: ReadDocument, source: string): DocumentError[] {
  return leftOut ? [new DocumentError(source, `it was read only in part: ${leftOut}.`, { isPartial: true })] : [];
}
