import { Command } from "commander";
import { examples, projectOptions } from "../options.js";
import type { LintFlags } from "../run/lint.js";

export const lintCommand: Command = new Command("lint")
  .summary("find mistakes in the project folder")
  .description("Find what is invalid in the project folder, and tools that are likely to misfire. Nothing is sent.")
  .option("--strict", "fail on warnings too")
  .option("--json", "print the findings as JSON")
  .addHelpText("after", examples("splicebox lint --dir my-shop --strict"))
  .action(async (flags: LintFlags) => (await import("../run/lint.js")).runLint(flags));

projectOptions(lintCommand);
