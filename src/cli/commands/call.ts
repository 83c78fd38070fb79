import { Command } from "commander";
import { examples, projectOptions, visitorOptions } from "../options.js";
import type { CallFlags } from "../run/call.js";

export const callCommand: Command = projectOptions(visitorOptions(new Command("call")))
  .summary("call one tool, and show what the assistant would get")
  .description("Call one tool for real, a write too, and show the card and what the model would read.")
  .argument("<tool>", "the tool's name")
  .argument("[name=value...]", "its arguments; repeat a name for a list, and write an object as JSON")
  .option("--dry-run", "try its lookups and rules, and do not send its request")
  .option("-v, --verbose", "show each request and response, with secrets masked")
  .option("--json", "print the result as JSON")
  .addHelpText(
    "after",
    examples(
      "splicebox call search_plants q=fern --demo",
      "splicebox call get_order order_id=ORD-4821 --as ada@example.com",
      "splicebox call return_order order_id=ORD-4790 --demo --dry-run",
    ),
  )
  .action(async (name: string, pairs: string[], flags: CallFlags) => {
    await (await import("../run/call.js")).runCall(name, pairs, flags);
  });
