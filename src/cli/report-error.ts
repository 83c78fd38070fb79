import { CommanderError } from "commander";
import { InvalidTurnError } from "../assistant/invalid-turn.js";
import { ProjectError } from "../project/problem.js";
import { CommandError } from "./command-error.js";
import { count, note, paint, printJson } from "./terminal.js";

const BAD_INPUT = [CommandError, CommanderError, ProjectError, InvalidTurnError];

/** Says why a command stopped, and gives its exit code: 2 for bad usage or input, 1 for anything else. */
export function reportError(error: unknown, json: boolean): number {
  const message = error instanceof Error ? error.message : String(error);
  const isBadInput = BAD_INPUT.some((kind) => error instanceof kind);

  if (json) {
    const details = error instanceof ProjectError ? { code: error.code, problems: error.problems } : {};
    printJson({ error: { code: isBadInput ? "invalid_usage" : "failed", message, ...details } });
  } else if (error instanceof ProjectError) {
    note(`${message}\n\n${paint("red", `${count(error.problems.length, "problem")} in the project folder.`)}`);
  } else if (!(error instanceof CommanderError)) {
    note(`${paint("red", "error:")} ${message}`);
  }
  return isBadInput ? 2 : 1;
}
