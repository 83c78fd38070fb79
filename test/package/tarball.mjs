// Tries the packed package as its users get it: `npm run test:package`. It stands apart from the other tests, since
// npm 10 builds dist/ anew for every pack. Of this checkout it sees only the dependencies that package.json declares.
import assert from "node:assert/strict";
import { execFile, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, describe, test } from "node:test";
import { promisify, stripVTControlCharacters } from "node:util";
import { publint } from "publint";
import { formatMessage } from "publint/utils";

const home = mkdtempSync(join(tmpdir(), "splicebox user é-"));
after(() => rmSync(home, { recursive: true, force: true }));

const [packed] = JSON.parse(execSync(`npm pack --ignore-scripts --json --silent --pack-destination "${home}"`));
const files = packed.files.map(({ path }) => path);
const installed = join(home, "node_modules/splicebox");
execSync(`tar -xzf ${packed.filename}`, { cwd: home });
mkdirSync(dirname(installed));
renameSync(join(home, "package"), installed);

const read = (path) => readFileSync(join(installed, path), "utf8");
const manifest = JSON.parse(read("package.json"));
const { dependencies, optionalDependencies, peerDependencies } = manifest;
for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }), "@types/node"]) {
  const link = join(home, "node_modules", name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(resolve("node_modules", name), link, "junction");
}
cpSync(new URL("consumer", import.meta.url), home, { recursive: true });

const main = join(installed, manifest.bin.splicebox);
const options = { cwd: home, env: { SPLICEBOX_EMBEDDINGS: "off" } };
const node = (...args) =>
  promisify(execFile)(process.execPath, args, options).then(
    ({ stdout }) => stdout,
    ({ stdout, message }) => assert.fail(`${message}${stdout}`),
  );

async function get(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, String(url));
  return response.text();
}

describe("the packed package", { concurrency: true, timeout: 300_000 }, () => {
  test("has nothing that publint objects to", async () => {
    const { messages, pkg } = await publint({ pkgDir: installed, pack: false, strict: true, level: "warning" });
    assert.deepEqual(
      messages.map((message) => formatMessage(message, pkg)),
      [],
    );
  });

  test("holds the licences of what it bundles, and no key or data", () => {
    assert.match(read("dist/web/dashboard/LICENSES.txt"), /SIL OPEN FONT LICENSE[\s\S]+^react-dom /m);
    assert.ok(files.includes("dist/web/LICENSES.txt") && files.includes("LICENSE"));
    assert.deepEqual(
      files.filter((path) => /(?:\.env|\.key|\.db|\.gz)$/.test(path)),
      [],
    );
  });

  test("has types that hold in a strict project, and entry points that run there", async () => {
    const tsc = resolve("node_modules/typescript/bin/tsc");
    // The AI SDK's own declarations need more than Node's types.
    await Promise.all([node(tsc), node(tsc, "--project", "tsconfig.ai-sdk.json")]);
    assert.equal(await node("out/use-ai-sdk.js"), "{}\n");
    assert.equal(await node("out/use.js"), "get_order\n");
  });

  test("makes a project from a template, and checks it", async () => {
    await node(main, "init", "shop", "--template", "book");
    assert.match(await node(main, "check", "--dir", "shop"), /[1-9]\d* passed/);
  });

  test("serves the demo: its storefront, the widget, the dashboard and an answer", async (context) => {
    const server = spawn(process.execPath, [main, "serve", "--demo", "--port", "0"], options);
    const ended = once(server, "close");
    context.after(() => server.kill() && ended);
    server.stdout.resume();
    let printed = "";
    for await (const line of createInterface(server.stderr)) {
      printed += `${stripVTControlCharacters(line)}\n`;
      if (line.includes("Mailbox")) break;
    }
    const [, shop, splicebox] = /Storefront +(\S+)[\s\S]+ at (\S+)\)/.exec(printed) ?? assert.fail(printed);

    const storefront = await get(shop);
    for (const [base, page] of [
      [shop, storefront],
      [splicebox, await get(splicebox)],
    ]) {
      const assets = Array.from(page.matchAll(/(?:src|href)="([^"]+\.(?:js|css|svg))"/g), ([, path]) => path);
      assert.ok(assets.length >= 3, page);
      await Promise.all(assets.map((path) => get(new URL(path, base))));
    }

    const [, agent] = /data-agent="([^"]+)"/.exec(storefront);
    const body = JSON.stringify({ session: "0".repeat(64), text: "Do you sell ferns?" });
    const request = { method: "POST", headers: { origin: shop }, body };
    assert.match(await (await fetch(`${splicebox}/widget/${agent}/messages`, request)).text(), /"card":\{.+fern/i);
  });
});
