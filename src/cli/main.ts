#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../package.js";
import { clockCommand, keyCommand, passwordCommand, suspendedCommand, workspaceCommand } from "./commands/access.js";
import { backupCommand, restoreCommand, rotateKeyCommand } from "./commands/backup.js";
import { callCommand } from "./commands/call.js";
import { chatCommand } from "./commands/chat.js";
import { checkCommand } from "./commands/check.js";
import { doctorCommand } from "./commands/doctor.js";
import { importCommand } from "./commands/import.js";
import { initCommand } from "./commands/init.js";
import { lintCommand } from "./commands/lint.js";
import { mcpCommand } from "./commands/mcp.js";
import { serveCommand } from "./commands/serve.js";
import { pullCommand, pushCommand } from "./commands/sync.js";
import { examples } from "./options.js";
import { reportError } from "./report-error.js";

const commands: Command[] = [
  initCommand,
  importCommand,
  chatCommand,
  callCommand,
  lintCommand,
  checkCommand,
  doctorCommand,
  mcpCommand,
  pushCommand,
  pullCommand,
  serveCommand,
  keyCommand,
  passwordCommand,
  workspaceCommand,
  backupCommand,
  restoreCommand,
  suspendedCommand,
  rotateKeyCommand,
  clockCommand,
];

const program = new Command("splicebox")
  .description("A support assistant that answers from your own API.")
  .version(version)
  .addHelpText("after", examples("splicebox chat --demo", "splicebox init my-shop", "splicebox help call"));

for (const command of commands) program.addCommand(command);
throwInsteadOfExiting(program);

// A reader that has seen enough, as in `splicebox … | head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? undefined : 1));

try {
  await program.parseAsync();
} catch (error) {
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  if (!isHelp) process.exitCode = reportError(error, process.argv.includes("--json"));
}

function throwInsteadOfExiting(command: Command): void {
  command.exitOverride().showHelpAfterError("Add --help to see the options and an example.");
  command.commands.forEach(throwInsteadOfExiting);
}
