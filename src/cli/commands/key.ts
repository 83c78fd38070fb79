import { Command } from "commander";
import { examples } from "../options.js";
import { type StoreFlags, storeOptions } from "../store-options.js";

const create = new Command("create")
  .description("Print a new owner's API key for the default workspace. It is shown only this once.")
  .addHelpText("after", examples("export SPLICEBOX_API_KEY=$(splicebox key create)"))
  .action(async (flags: StoreFlags) => (await import("../run/key.js")).runKeyCreate(flags));

export const keyCommand: Command = new Command("key")
  .description("make API keys for the server")
  .addHelpText("after", examples("splicebox key create"))
  .addCommand(storeOptions(create));
