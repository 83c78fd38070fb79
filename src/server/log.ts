import { type DestinationStream, type Logger, pino } from "pino";

export function createLog(destination: DestinationStream, level = "info"): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
}

/** An error's other fields can hold a database row, a request body or a connection's password. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, code, stack } = error as NodeJS.ErrnoException;
  return { type: name, code, message, stack };
}
