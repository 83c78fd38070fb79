import { Command, Option } from "commander";
import { CHANNELS } from "../../protocol/visitor.js";
import { examples, modelOptions, projectOptions, visitorOptions } from "../options.js";
import type { ChatFlags } from "../run/chat.js";

export const chatCommand: Command = new Command("chat")
  .summary("talk to the assistant")
  .description("Talk to the assistant as a visitor would. Piped input is read as one message a line.")
  .argument("[message...]", "say only this, and leave")
  .option("--trace", "explain each decision")
  .option("--json", "print each turn as JSON")
  .addOption(
    new Option("--channel <name>", "the channel that the visitor writes on").choices(CHANNELS).default("website"),
  )
  .addHelpText(
    "after",
    examples(
      "splicebox chat --demo",
      'splicebox chat --as ada@example.com --trace "Where is order ORD-4821?"',
      "splicebox chat --model ollama/qwen3:4b-instruct",
    ),
  )
  .action(async (words: string[], flags: ChatFlags) => {
    await (await import("../run/chat.js")).runChat(words, flags);
  });

projectOptions(modelOptions(visitorOptions(chatCommand)));
