import { Command } from "commander";
import { examples } from "../options.js";
import type { MaintenanceFlags } from "../run/backup.js";
import { storeOptions } from "../store-options.js";

const run = (): Promise<typeof import("../run/backup.js")> => import("../run/backup.js");

export const backupCommand: Command = new Command("backup")
  .summary("write the server's data to one file")
  .description("Write all of the server's data to one file. Servers may keep running. The secret key is left out.")
  .argument("[file]", "the file to make; named after the time by default")
  .addHelpText("after", examples("splicebox backup monday.jsonl.gz --data /var/lib/splicebox"))
  .action(async (file: string | undefined, flags: MaintenanceFlags) => (await run()).runBackup(file, flags));

export const restoreCommand: Command = new Command("restore")
  .summary("fill a new folder or database from a backup")
  .description(
    "Fill a new folder or database from a backup of either. It needs the backup's key, in SPLICEBOX_SECRET_KEY or as secret.key in the folder.",
  )
  .argument("<file>", "the backup")
  .addHelpText(
    "after",
    examples(
      "SPLICEBOX_SECRET_KEY=$(cat old/secret.key) splicebox restore monday.jsonl.gz --database-url postgres://localhost/splicebox",
    ),
  )
  .action(async (file: string, flags: MaintenanceFlags) => (await run()).runRestore(file, flags));

export const rotateKeyCommand: Command = new Command("rotate-key")
  .summary("encrypt the stored secrets under a new key")
  .description(
    "Encrypt the stored secrets under a new key, with every server stopped. A folder's own key file is replaced. If the key comes from SPLICEBOX_SECRET_KEY, give the new one in SPLICEBOX_NEW_SECRET_KEY.",
  )
  .addHelpText("after", examples("splicebox rotate-key --data /var/lib/splicebox"))
  .action(async (flags: MaintenanceFlags) => (await run()).runRotateKey(flags));

for (const command of [backupCommand, restoreCommand, rotateKeyCommand]) {
  storeOptions(command.option("--json", "print the outcome as JSON"));
}
