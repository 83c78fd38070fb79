import { Command, Option } from "commander";
import { examples, projectOptions, withGroup } from "../options.js";
import type { SyncFlags } from "../run/sync.js";

function syncCommand(name: string): Command {
  const command = new Command(name)
    .option("-y, --yes", "go ahead without asking")
    .option("--dry-run", "show the difference, and change nothing")
    .option("--json", "print the difference as JSON");
  const server = new Option("--server <url>", "its address; http://127.0.0.1:8787 by default").env("SPLICEBOX_SERVER");
  return projectOptions(withGroup(command, "Server (its key is read from SPLICEBOX_API_KEY):", [server]));
}

export const pushCommand: Command = syncCommand("push")
  .summary("send the folder to a server")
  .description(
    "Show how a server's workspace differs from the folder, then make it match. Secrets that are set go too.",
  )
  .option("--prune", "also delete the tools, screens, events and texts that the folder does not have")
  .addHelpText("after", examples("splicebox push --server https://assistant.shop.example --env-file .env.production"))
  .action(async (flags: SyncFlags) => (await import("../run/sync.js")).runPush(flags));

export const pullCommand: Command = syncCommand("pull")
  .summary("bring a server's changes into the folder")
  .description("Show how the folder differs from a server's workspace, then make it match. No secret is fetched.")
  .addHelpText("after", examples("splicebox pull --dir my-shop --server https://assistant.shop.example"))
  .action(async (flags: SyncFlags) => (await import("../run/sync.js")).runPull(flags));
