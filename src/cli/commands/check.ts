import { Command } from "commander";
import { examples, modelOptions, projectOptions } from "../options.js";
import type { CheckFlags } from "../run/check.js";

export const checkCommand: Command = new Command("check")
  .summary("run the conversations in checks/")
  .description(
    "Run the conversations in checks/ against mocked responses. No tool reaches its API, so no secret is needed.",
  )
  .argument("[filter]", "only checks whose name or file holds this text")
  .option("--junit <file>", "also write a JUnit report")
  .option("--trace", "explain the turn that failed")
  .option("--json", "print the results as JSON")
  .addHelpText("after", examples("splicebox check --junit report.xml", "splicebox check booking --trace --demo"))
  .action(async (filter: string | undefined, flags: CheckFlags) =>
    (await import("../run/check.js")).runChecks(filter, flags),
  );

projectOptions(modelOptions(checkCommand));
