import { clearLine, createInterface, cursorTo, type Key } from "node:readline";
import { Writable } from "node:stream";
import { print, render } from "../terminal.js";

export interface Prompt {
  /** The next line, or nothing once input has ended. */
  ask(): Promise<string | undefined>;
  /** Prints above the prompt, which is then drawn again with whatever has been typed. */
  above(show: () => void): void;
  redraw(): void;
  close(): void;
}

/**
 * Line editing that keeps what is typed during a reply out of that reply, and shows it at the next prompt. Tab and
 * Shift-Tab put each of the `choices` on the line in turn.
 */
export function openPrompt(label: () => string, choices: () => string[], onInterrupt: () => void): Prompt {
  const { stdin, stdout } = process;
  const typedAhead: string[] = [];
  let answer: ((line: string | undefined) => void) | undefined;
  let ended = false;

  const output = new Writable({
    write(chunk, _, done): void {
      if (answer) stdout.write(chunk);
      done();
    },
  });
  Object.defineProperty(output, "columns", { get: () => stdout.columns });
  const editor = createInterface({ input: stdin, output, terminal: stdout.isTTY });

  function select(_: string, key?: Key): void {
    const labels = choices();
    // The editor has had the key first, and has typed the tab.
    const line = editor.line.replaceAll("\t", "");
    const at = labels.indexOf(line);
    if (key?.name !== "tab" || !answer || (line && at < 0)) return;
    const next = labels.at(key.shift ? Math.max(at, 0) - 1 : (at + 1) % labels.length);
    editor.write(null, { name: "end" });
    editor.write(null, { ctrl: true, name: "u" });
    editor.write(next ?? "");
  }

  function settle(line?: string): void {
    answer?.(line);
    answer = undefined;
  }

  function redraw(): void {
    if (!answer) return;
    editor.setPrompt(render(label()));
    editor.prompt(true);
  }

  stdin.on("keypress", select);
  editor.on("line", (line) => (answer ? settle(line) : typedAhead.push(line)));
  editor.on("SIGINT", () => (answer ? editor.close() : onInterrupt()));
  editor.on("close", () => {
    if (answer) print();
    ended = true;
    settle();
  });

  return {
    async ask(): Promise<string | undefined> {
      const line = typedAhead.shift();
      if (line !== undefined) print(label() + line);
      if (line !== undefined || ended) return line;
      return new Promise((resolve) => {
        answer = resolve;
        redraw();
      });
    },
    above(show): void {
      if (answer && stdout.isTTY) {
        cursorTo(stdout, 0);
        clearLine(stdout, 0);
      }
      show();
      redraw();
    },
    redraw,
    close: () => editor.close(),
  };
}
