/** The command cannot start as it was typed. The message names the cause and the fix. */
export class CommandError extends Error {
  readonly code = "invalid_usage";
}
