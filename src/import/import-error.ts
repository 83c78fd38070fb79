/** A command or document that cannot be read at all. `line` and `column` count from 1. */
export class ImportError extends Error {
  override readonly name = "ImportError";
  readonly code = "invalid_import";
  readonly line: number;
  readonly column: number;

  /** `before` is the source up to the fault. Messages never quote it, because it may hold credentials. */
  constructor(reason: string, before = "") {
    let line = 1;
    for (let at = before.indexOf("\n"); at >= 0; at = before.indexOf("\n", at + 1)) line++;
    const column = before.length - before.lastIndexOf("\n");
    super(`${reason} (line ${line}, column ${column})`);
    this.line = line;
    this.column = column;
  }
}

/** A request that was understood, but that no tool can make. Its message becomes a `problem`. */
export class Inexpressible extends Error {}

export function attempt<T>(work: () => T): T | Inexpressible {
  try {
    return work();
  } catch (error) {
    if (error instanceof Inexpressible) return error;
    throw error;
  }
}
