import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { templateNames } from "../../src/project/scaffold.js";
import { HEAD, makeFolder } from "../project/folder.js";
import { parcelTool, splicebox } from "./splicebox.js";

const read = (...path) => readFileSync(join(...path), "utf8");

test("init makes a folder that lints, passes its checks and answers from its sample API", async () => {
  const cwd = join(makeFolder(), "my shop");
  expect((await splicebox(["init", cwd])).code).toBe(0);
  expect(read(cwd, ".env")).toMatch(/^API_SIGNING_KEY=[0-9a-f]{64}$/m);
  expect(statSync(join(cwd, ".env")).mode & 0o077).toBe(0);
  expect(read(cwd, ".gitignore")).toBe(".env\n");
  expect((await splicebox(["lint", "--strict"], { cwd })).code).toBe(0);
  expect((await splicebox(["check"], { cwd })).stdout).toContain("2 passed, 0 failed");

  const api = spawn(process.execPath, ["sample-api.mjs"], { cwd, env: { PORT: "0" } });
  onTestFinished(() => api.kill());
  const url = new URL(/http:\S+/.exec(await once(api.stdout, "data"))[0]);
  const chat = await splicebox(["chat", "Do you sell mugs?", "--allow", url.host], {
    cwd,
    env: { API_URL: url.origin },
  });
  expect(chat.stdout).toMatch(/Blue mug +€9.50/);
});

test("init adds a template to what is there, and overwrites nothing", async () => {
  const mine = { "splicebox.yml": "languages: [de]", ".env": "MINE=1", ".gitignore": "dist" };
  const cwd = makeFolder(mine);
  expect(await splicebox(["init"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("a project already"),
  });

  const { written, kept } = JSON.parse((await splicebox(["init", "--template", "lookup", "--json"], { cwd })).stdout);
  expect(kept).toEqual(["splicebox.yaml"]);
  expect(written).toContainEqual(expect.stringMatching(/^tools/));
  expect([read(cwd, "splicebox.yml"), read(cwd, ".gitignore")]).toEqual(["languages: [de]", "dist\n.env\n"]);
  const env = read(cwd, ".env");
  expect(env).toMatch(/^MINE=1\n.*\w=/s);

  expect(JSON.parse((await splicebox(["init", "--template", "lookup", "--json"], { cwd })).stdout).written).toEqual([]);
  expect(read(cwd, ".env")).toBe(env);
});

test.each(templateNames())("the %s template lints and passes its checks before any key is filled in", async (name) => {
  const cwd = makeFolder();
  await splicebox(["init", "--template", name], { cwd });
  expect(await splicebox(["lint"], { cwd })).toMatchObject({ code: 0 });
  expect(await splicebox(["check"], { cwd })).toMatchObject({ code: 0 });
});

test("the demo folder is clean and passes its checks", async () => {
  expect(await splicebox(["lint", "--demo", "--strict"])).toMatchObject({ code: 0 });
  expect(await splicebox(["check", "--demo"])).toMatchObject({ code: 0, stdout: expect.stringContaining("9 passed") });
});

test("lint fails on errors, and on warnings only with --strict", async () => {
  const cwd = makeFolder({ "tools/t.yaml": `${HEAD}method: POST\nparameters: [{ name: zip }]` });
  expect(await splicebox(["lint"], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^tools.t.yaml:5:1: warning: /),
  });
  expect((await splicebox(["lint", "--strict"], { cwd })).code).toBe(1);

  const { stdout, code } = await splicebox(["lint", "--json"], {
    cwd: makeFolder({ "tools/t.yaml": `${HEAD}methd: GET` }),
  });
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { ok: false, findings: [{ severity: "error", line: 4 }] }]);
});

test("check reports a failure at its line, in the terminal and as JUnit", async () => {
  const checks = "name: Greets\nturns:\n  - say: Hello\n    expect: { call: track_parcel }";
  const cwd = makeFolder({ "tools/t.json": parcelTool("https://api.shop.example"), "checks/c.yaml": checks });
  const { stdout, code } = await splicebox(["check", "--junit", "reports/junit.xml"], { cwd });
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/✗ Greets\n +checks.c.yaml:4:5: Expected a call.*0 passed, 1 failed/s),
  ]);
  expect(read(cwd, "reports/junit.xml")).toContain('tests="1" failures="1"');
});
