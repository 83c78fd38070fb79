/** The command cannot start as it was typed. The message names the cause and the fix. */
export class CommandError extends Error {
  readonly code = "invalid_usage";
}

/** Runs something that only the user's own settings can make throw. */
export function blamingInput<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    throw new CommandError((error as Error).message);
  }
}
