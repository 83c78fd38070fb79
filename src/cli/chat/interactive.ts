import { note, paint, print, progress } from "../terminal.js";
import type { Conversation } from "./conversation.js";
import type { Display } from "./display.js";
import { openPrompt } from "./prompt.js";

export const COMMANDS = "/trace explains each decision, /new starts again, /quit or Ctrl-D leaves.";

/** A conversation at a prompt. `status.onChange` is set to hear of background work, which shows in the prompt. */
export async function chatInteractively(
  start: () => Conversation,
  display: Display,
  status: { onChange(text: string): void },
): Promise<void> {
  let conversation = start();
  let jobs = new AbortController();
  let turn = new AbortController();
  let background = "";

  const prompt = openPrompt(
    label,
    () => conversation.choices,
    () => turn.abort(),
  );
  status.onChange = (text) => {
    if (text === background) return;
    background = text;
    prompt.redraw();
  };

  function label(): string {
    const who = conversation.awaitsApproval ? paint("yellow", "Approve? (y/n) ›") : paint("cyan", "You ›");
    const hints = [background, conversation.choices.length > 0 && "a number or Tab picks"].filter(Boolean);
    return `${hints.map((hint) => paint("dim", `[${hint}] `)).join("")}${who} `;
  }

  function obey(command: string): string {
    if (command === "/trace") {
      display.showsTrace = !display.showsTrace;
      return `The trace is ${display.showsTrace ? "on" : "off"}.`;
    }
    if (command !== "/new") return COMMANDS;
    jobs.abort();
    jobs = new AbortController();
    conversation = start();
    return "This is a new conversation.";
  }

  async function say(text: string): Promise<void> {
    turn = new AbortController();
    progress("…");
    try {
      const ended = await conversation.say(text, { onEvent: display.onEvent, signal: turn.signal });
      display.endTurn(ended);
      for (const job of conversation.followUps(ended, jobs.signal)) {
        job.then((followUp) => {
          if (!followUp) return;
          prompt.above(() => {
            display.showFollowUp(followUp);
            print();
          });
        });
      }
    } catch (error) {
      display.endLine();
      note(turn.signal.aborted ? paint("dim", "Stopped.") : paint("red", (error as Error).message));
    }
  }

  for (;;) {
    const text = (await prompt.ask())?.trim();
    if (text === undefined || text === "/quit" || text === "/exit") break;
    if (!text) continue;
    if (/^\/[a-z?]+$/.test(text)) print(paint("dim", obey(text)));
    else await say(text);
    print();
  }
  jobs.abort();
  prompt.close();
}
