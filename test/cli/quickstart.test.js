import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { makeFolder } from "../project/folder.js";
import { codeBlocks } from "../support/manual.js";
import { splicebox } from "./splicebox.js";

const blocks = (language) => codeBlocks("quickstart", language);
const withoutTimes = (text) => text.replace(/\d+ ms/g, "ms").trim();

/** Starts the page's API on a free port, and gives that port. */
async function startItsApi(cwd) {
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), join(cwd, "node_modules/splicebox"), "junction");
  const anyPort = 'listen(0, "127.0.0.1", function () { process.stdout.write(String(this.address().port)); })';
  writeFileSync(join(cwd, "api.mjs"), blocks("js")[0].replace('listen(4010, "127.0.0.1")', anyPort));
  const api = spawn(process.execPath, ["--env-file=.env", "api.mjs"], { cwd });
  onTestFinished(() => api.kill());
  return String(await once(api.stdout, "data"));
}

test("the quickstart prints what its page shows", { timeout: 120_000 }, async () => {
  const cwd = join(makeFolder(), "my-shop");
  await splicebox(["init", cwd]);
  for (const sample of /^rm (.+?) +#/m.exec(blocks("sh")[0])[1].split(" ")) rmSync(join(cwd, sample));
  const port = await startItsApi(cwd);
  const onPort = (text) => text.replaceAll(":4010", `:${port}`);
  for (const file of [join(cwd, ".env"), join(cwd, "splicebox.yaml")])
    writeFileSync(file, onPort(readFileSync(file, "utf8")));
  const [tool, check] = blocks("yaml");
  writeFileSync(join(cwd, "tools/get_order.yaml"), tool);
  writeFileSync(join(cwd, "checks/orders.yaml"), check);

  expect(blocks("console")).toHaveLength(3);
  for (const session of blocks("console")) {
    const [, command, shown] = /^\$ splicebox (.+?)\n(.*)/s.exec(session);
    const input = Array.from(shown.matchAll(/^You › (.+)/gm), ([, message]) => `${message}\n`).join("");
    const { stdout } = await splicebox(command.split(" "), { cwd, input });
    expect(withoutTimes(stdout)).toBe(withoutTimes(onPort(shown).replaceAll("You ›", ">")));
  }
  for (const command of [["lint", "--strict"], ["check"]]) expect((await splicebox(command, { cwd })).code).toBe(0);
});
