import { clearLine, createInterface, cursorTo } from "node:readline";
import { note, paint, print, progress, render } from "../terminal.js";
import type { Conversation } from "./conversation.js";
import type { Display } from "./display.js";

export const COMMANDS = "/trace explains each decision, /new starts again, /quit or Ctrl-D leaves.";

/** A conversation at a prompt. `status.onChange` is set to hear of background work, which shows in the prompt. */
export async function chatInteractively(
  start: () => Conversation,
  display: Display,
  status: { onChange(text: string): void },
): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  let conversation = start();
  let jobs = new AbortController();
  let turn: AbortController | undefined;
  let background = "";
  let closed = false;

  function prompt(): void {
    if (turn || closed) return;
    const label = conversation.awaitsApproval ? paint("yellow", "Approve? (y/n) ›") : paint("cyan", "You ›");
    terminal.setPrompt(render(`${background && paint("dim", `[${background}] `)}${label} `));
    terminal.prompt(true);
  }

  function obey(command: string): void {
    if (command === "/quit" || command === "/exit") {
      terminal.close();
    } else if (command === "/trace") {
      display.showsTrace = !display.showsTrace;
      print(paint("dim", `The trace is ${display.showsTrace ? "on" : "off"}.`));
    } else if (command === "/new") {
      jobs.abort();
      jobs = new AbortController();
      conversation = start();
      print(paint("dim", "This is a new conversation."));
    } else {
      print(paint("dim", COMMANDS));
    }
  }

  async function say(text: string): Promise<void> {
    turn = new AbortController();
    progress("…");
    try {
      const ended = await conversation.say(text, { onEvent: display.onEvent, signal: turn.signal });
      display.endTurn(ended);
      for (const job of conversation.followUps(ended, jobs.signal)) {
        job.then((followUp) => followUp && abovePrompt(() => display.showFollowUp(followUp)));
      }
    } catch (error) {
      display.endLine();
      note(turn.signal.aborted ? paint("dim", "Stopped.") : paint("red", (error as Error).message));
    }
    turn = undefined;
  }

  /** What the visitor has typed so far is drawn again underneath. */
  function abovePrompt(show: () => void): void {
    cursorTo(process.stdout, 0);
    clearLine(process.stdout, 0);
    show();
    print();
    prompt();
  }

  status.onChange = (text) => {
    if (text === background) return;
    background = text;
    prompt();
  };
  terminal.on("SIGINT", () => (turn ? turn.abort() : terminal.close()));
  terminal.on("close", () => {
    closed = true;
    jobs.abort();
  });

  prompt();
  for await (const line of terminal) {
    const text = line.trim();
    if (/^\/[a-z?]+$/.test(text)) obey(text);
    else if (text) await say(text);
    if (text && !closed) print();
    prompt();
  }
  print();
}
