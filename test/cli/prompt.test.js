import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { breakingModel, FRAGMENT } from "../conversations/breaking-model.js";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { PYTHON } from "../support/programs.js";
import { MAIN, modelOffering, parcelTool } from "./splicebox.js";

// Node cannot open a pseudo-terminal, so Python's standard library lends one.
const IN_TERMINAL = "import pty, sys; sys.exit(pty.spawn(sys.argv[1:]) >> 8)";
const inTerminal = test.skipIf(!PYTHON);

function openChat(args, cwd) {
  const command = [process.execPath, MAIN, "chat", "--embeddings", "off", ...args];
  const { PATH, HOME } = process.env;
  const child = spawn("python3", ["-c", IN_TERMINAL, ...command], { cwd, env: { PATH, HOME, TERM: "xterm" } });
  onTestFinished(() => child.kill());
  let unread = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    unread += text;
  });
  return {
    type: (keys) => child.stdin.write(keys),
    exit: once(child, "close").then(([code]) => code),
    /** Everything shown from where the last wait ended, once it holds `text`. */
    async until(text) {
      await expect.poll(() => unread, { timeout: 30_000 }).toContain(text);
      const shown = unread.slice(0, unread.indexOf(text) + text.length);
      unread = unread.slice(shown.length);
      return stripVTControlCharacters(shown);
    },
  };
}

inTerminal("the demo says who you are, and what it suggests works in the order given", async () => {
  const chat = openChat(["--demo"]);
  const welcome = await chat.until("You ›");
  expect(welcome).toContain("signed in as the customer ada@example.com");
  for (const [message, reply, prompt = "You ›"] of [
    ["Do you sell ferns?", "Boston fern"],
    ["Where is my order?", "ORD-4821"],
    ["4821", "Shipped"],
    ["Book a repotting tomorrow at 3pm", "15:00", "Approve? (y/n) ›"],
    ["y", "BK-1001"],
    ["What is your return policy?", "30 days"],
    ["What's left on gift card GC-7733?", "€25.00"],
    ["Verkauft ihr Farne?", "Schwertfarn"],
  ]) {
    chat.type(`${message}\r`);
    expect(await chat.until(prompt), message).toContain(reply);
  }
  chat.type("\u0004");
  expect(await chat.exit).toBe(0);
});

inTerminal("a number picks a choice, and Tab goes through them unless something has been typed", async () => {
  const files = {
    "tools/t.json": parcelTool("https://api.shop.example"),
    "splicebox.json": { agent: { suggested_questions: ["Which sizes are there?"] } },
  };
  const chat = openChat(await modelOffering(["Small", "Medium", "Large"]), makeFolder(files));
  expect(await chat.until("You ›")).toContain("Which sizes are there?");
  chat.type("Which sizes are there?\r");
  expect(await chat.until("You ›")).toMatch(/\[3\] Large.*a number or Tab picks/s);
  for (const [keys, label] of [
    ["3", "Large"],
    ["\t\t", "Medium"],
    ["\t\t\t\t", "Small"],
    ["\u001b[Z", "Large"],
    ["Any other?\t", "nothing"],
  ]) {
    chat.type(`${keys}\r`);
    expect(await chat.until("Which size?"), keys).toContain(`Picked ${label}.`);
    await chat.until("You ›");
  }
});

inTerminal("Ctrl-C stops a reply, and what was typed during it comes next", async () => {
  const api = await startApi(() => {});
  const cwd = makeFolder({ "tools/t.json": parcelTool(api.origin, { timeout_ms: 15_000 }) });
  const chat = openChat(["--allow", api.host], cwd);
  await chat.until("You ›");
  chat.type("Track parcel PX-2041\r");
  await once(api.server, "request");
  chat.type("/trace\r\u0003");
  expect(await chat.until("Stopped.")).not.toContain("/trace");
  expect(await chat.until("The trace is on.")).toContain("You › /trace");
  chat.type("/quit\r");
  expect(await chat.exit).toBe(0);
});

inTerminal("words that broke off are erased from the screen", async () => {
  const [api, model] = [await startApi(() => ({ json: { state: "Out" } })), await breakingModel()];
  const flags = ["--allow", api.host, "--model", "openai-compatible/scripted", "--model-url", model.config.baseUrl];
  const chat = openChat(flags, makeFolder({ "tools/t.json": parcelTool(api.origin) }));
  await chat.until("You ›");
  chat.type("Track parcel PX-2041\r");
  await chat.until(FRAGMENT);
  model.breakOff();
  // Up one row, then clear the screen from there down.
  await chat.until("\u001b[1A\u001b[0J");
  expect(await chat.until("You ›")).not.toContain(FRAGMENT);
});
