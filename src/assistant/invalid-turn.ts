/** The input of a turn was refused before anything was called or said. */
export class InvalidTurnError extends Error {
  override readonly name = "InvalidTurnError";
  readonly code = "invalid_turn";
  /** The field at fault, such as `history.3.role`. */
  readonly path: string;

  constructor(path: string, problem: string) {
    super(`${path}: ${problem}`);
    this.path = path;
  }
}
