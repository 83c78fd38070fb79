import { Command } from "commander";
import { dirOption, examples } from "../options.js";
import type { InitFlags } from "../run/init.js";

export const initCommand: Command = new Command("init")
  .summary("make a project folder")
  .description("Make a project folder, or add a template's tools to one. No file is overwritten.")
  .argument("[folder]", "the same as --dir")
  .addOption(dirOption())
  .option("--template <name>", "lookup, book, update, ticket, shopify, woocommerce or stripe")
  .option("--json", "print what was written as JSON")
  .addHelpText("after", examples("splicebox init my-shop", "splicebox init my-shop --template shopify"))
  .action(async (folder: string | undefined, flags: InitFlags) =>
    (await import("../run/init.js")).runInit(folder ?? flags.dir, flags),
  );
