import { Command } from "commander";
import { examples, projectOptions, visitorOptions } from "../options.js";
import type { DoctorFlags } from "../run/doctor.js";

export const doctorCommand: Command = new Command("doctor")
  .summary("check that your endpoint answers a tool, and refuses forgeries")
  .description(
    "Send a tool's endpoint one good call, then copies with a missing, wrong or stale credential or identity.",
  )
  .argument("<tool>", "the tool's name")
  .argument("[name=value...]", "arguments that name a real record; a read gets sample values for the rest")
  .option("--yes", "allow a write to be sent, several times")
  .option("--json", "print the checklist as JSON")
  .addHelpText("after", examples("splicebox doctor get_order order_id=ORD-4821 --as ada@example.com"))
  .action(async (name: string, pairs: string[], flags: DoctorFlags) =>
    (await import("../run/doctor.js")).runDoctor(name, pairs, flags),
  );

projectOptions(visitorOptions(doctorCommand));
