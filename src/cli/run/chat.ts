import { createInterface } from "node:readline";
import { createAssistant } from "../../assistant/index.js";
import { toolboxOf } from "../../project/toolbox.js";
import type { CHANNELS } from "../../protocol/visitor.js";
import { type Conversation, startConversation } from "../chat/conversation.js";
import { createDisplay } from "../chat/display.js";
import { chatInteractively } from "../chat/interactive.js";
import { chatScripted } from "../chat/scripted.js";
import { welcome } from "../chat/welcome.js";
import { blamingInput, CommandError } from "../command-error.js";
import { contextOf } from "../context.js";
import { openAgent } from "../open-agent.js";
import { withProject } from "../open-project.js";
import type { ModelFlags, ProjectFlags, VisitorFlags } from "../options.js";
import { print } from "../terminal.js";

export interface ChatFlags extends ProjectFlags, ModelFlags, VisitorFlags {
  channel: (typeof CHANNELS)[number];
  trace?: boolean;
  json?: boolean;
}

export function runChat(words: string[], flags: ChatFlags): Promise<void> {
  const message = words.join(" ");
  if (words.length > 0 && !message.trim()) throw new CommandError("The message is empty.");

  return withProject(flags, async (opened) => {
    const { project, runtime } = opened;
    const toolbox = toolboxOf(project, runtime);
    const { visitor } = contextOf(flags, project);
    const status = { onChange: (_text: string): void => {} };
    const agent = await openAgent(opened, flags, (text) => status.onChange(text));
    try {
      const assistant = blamingInput(() => createAssistant({ ...agent.options, toolbox, handoff: false }));
      const display = createDisplay(flags.trace === true, project.tools);
      const start = (): Conversation =>
        startConversation(assistant, toolbox, { ...contextOf(flags, project), channel: flags.channel }, !flags.json);

      if (message) {
        await chatScripted([message], start(), display, { json: flags.json, echo: false });
      } else if (process.stdin.isTTY && !flags.json) {
        print(welcome(project, agent.modelName, visitor, flags.demo));
        await chatInteractively(start, display, status);
      } else {
        const lines = createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY });
        await chatScripted(lines, start(), display, { json: flags.json, echo: true });
      }
    } finally {
      await agent.close();
    }
  });
}
