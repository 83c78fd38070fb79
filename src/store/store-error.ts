/** The store cannot be opened as asked. The message names the cause and the fix, and nothing was changed. */
export class StoreError extends Error {
  readonly code = "store_refused";
}
