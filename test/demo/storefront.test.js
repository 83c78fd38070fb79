import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { request } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { MAIN } from "../cli/splicebox.js";
import { browserTest, openPage, seriousFindings } from "../support/browser.js";
import { startProcess } from "../support/processes.js";

async function startDemo(args, env) {
  const child = spawn(process.execPath, [MAIN, "serve", ...args], { env: { SPLICEBOX_EMBEDDINGS: "off", ...env } });
  const closed = once(child, "close");
  const stop = async () => {
    child.kill();
    return (await closed)[0];
  };
  onTestFinished(stop);
  let printed = "";
  for await (const line of createInterface(child.stderr)) {
    printed += `${line}\n`;
    if (!line.includes("Mailbox")) continue;
    const [storefront, dashboard, server, mailbox] = printed.match(/http:[^\s)]+/g);
    child.stderr.resume();
    return { storefront, dashboard, server, mailbox, stop };
  }
  throw new Error(printed);
}

test("two demos run side by side on loopback, and touch no data folder and leave none", async () => {
  const folder = mkdtempSync(join(tmpdir(), "splicebox-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = {
    SPLICEBOX_DEMO: "1",
    SPLICEBOX_DATA: join(folder, "real"),
    SPLICEBOX_HOST: "localhost",
    TMPDIR: folder,
  };
  const demos = [await startDemo([], env), await startDemo([], env)];
  for (const { server, dashboard } of demos) {
    expect(new URL(server).hostname).toBe("127.0.0.1");
    expect((await fetch(`${server}/api/v1/tools`)).status).toBe(401);
    expect((await request(dashboard)).headers["set-cookie"]).toMatch(/^splicebox_session=/);
    expect((await request(dashboard, { headers: { host: "other.example" } })).headers["set-cookie"]).toBeUndefined();
  }
  expect(await Promise.all(demos.map(({ stop }) => stop()))).toEqual([0, 0]);
  expect(readdirSync(folder)).toEqual([]);
}, 60_000);

test("SPLICEBOX_DEMO=false starts an ordinary, empty server", async () => {
  const server = await startProcess("sqlite", { env: { SPLICEBOX_DEMO: "false" } });
  expect((await server.request("GET", "/tools")).body.data).toEqual([]);
}, 60_000);

browserTest("a newcomer searches, verifies by the mailbox, signs in and out, and opens the dashboard", async () => {
  const { storefront, mailbox, dashboard } = await startDemo(["--demo", "--port", "0"]);
  const page = await openPage();
  const log = page.getByRole("log");
  const click = (name) => page.getByRole("button", { name }).click();
  const answer = async (text) => {
    await page.locator("textarea").fill(text);
    await page.keyboard.press("Enter");
  };
  const ready = () => page.locator(".launcher").waitFor();

  await page.goto(storefront);
  await ready();
  await click("Do you sell ferns?");
  await log.getByText("Boston fern").waitFor();
  expect(await page.locator(".found b").allTextContents()).toEqual([
    "Boston fern",
    "Maidenhair fern",
    "Bird's nest fern",
  ]);
  expect(await seriousFindings(page)).toEqual([]);

  await click("Where is my order");
  await log.getByText("What is your email address?").waitFor();
  await answer("ada@example.com");
  await answer(await page.locator("#new-mail strong").textContent());
  await log.getByText("shipped").waitFor();
  await page.goto(mailbox);
  await page.getByRole("main").getByText("Your code for Fern & Frond").waitFor();

  await click(/^Grace$/);
  await page.getByText("Signed in as Grace").waitFor();
  await page.goto(`${storefront}/de`);
  await ready();
  await click("Wo ist meine Bestellung ORD-4821");
  await log.getByText("nichts gefunden").waitFor();
  expect(await page.getByRole("dialog").textContent()).not.toMatch(/shipped|Boston/);

  const tab = await page.context().newPage();
  await tab.goto(storefront);
  await tab.getByText("nichts gefunden").first().waitFor({ state: "attached" });
  await click("Abmelden");
  await tab.getByText("nichts gefunden").first().waitFor({ state: "detached" });
  await tab.getByRole("button", { name: "Where is my order" }).click();
  await tab.getByRole("log").getByText("What is your email address?").waitFor();
  expect(await tab.getByText("nichts gefunden").count()).toBe(0);
  await tab.close();

  await page.goto(`${storefront}/plants/PL-201`);
  await log.getByText("Thinking about this one?").waitFor();
  expect(page.faults).toEqual([]);

  await page.goto(dashboard);
  await page.getByRole("navigation").getByRole("link", { name: "Tools" }).click();
  await page
    .getByText(/search.plants|Plant search/)
    .first()
    .waitFor();
});

browserTest("a return is refused by a rule, and a large one goes through the inbox and back", async () => {
  const { storefront, dashboard } = await startDemo(["--demo", "--port", "0"]);
  const page = await openPage();
  const log = page.getByRole("log");
  const click = (name) => page.getByRole("button", { name }).click();
  await page.goto(`${storefront}/de`);
  await click(/^Ada$/);
  await page.getByText("Angemeldet als Ada").waitFor();
  await page.locator(".launcher").waitFor();

  await click("ORD-4655 zurückgeben");
  await log.getByText("Die Rückgabefrist endet 30 Tage nach der Zustellung.").waitFor();
  await click("ORD-4802 zurückgeben");
  await log.getByText("108,50").first().waitFor();
  await click(/^Bestätigen$/);

  const inbox = await page.context().newPage();
  await inbox.goto(dashboard);
  await inbox.getByRole("navigation").getByRole("link", { name: "Inbox" }).click();
  await inbox.getByRole("main").getByText("Ada", { exact: true }).click();
  await inbox.getByRole("button", { name: "Approve and send" }).click();
  await log.getByText("RET-2001").first().waitFor();
  await page.locator("#new-mail p").getByText("Return an order").waitFor();
  expect(page.faults).toEqual([]);
});
