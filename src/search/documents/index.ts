export { DocumentError, lossesOf, maxDocumentBytes } from "./document.js";
export { readDocument } from "./read-document.js";
export { readUrl } from "./read-url.js";
