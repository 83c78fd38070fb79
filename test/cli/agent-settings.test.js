import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { parcelTool, splicebox } from "./splicebox.js";

test("push and pull carry rounds and shared claims, and pull does not write their defaults", async () => {
  const { url, key, request } = await startTestServer();
  const run = (command, dir) =>
    splicebox([command, "--dir", dir, "--yes"], { env: { SPLICEBOX_SERVER: url, SPLICEBOX_API_KEY: key } });
  const agentIn = (dir) => parse(readFileSync(join(dir, "splicebox.yaml"), "utf8")).agent;

  const plain = makeFolder({ "splicebox.yaml": "agent:\n  name: default\n" });
  await run("pull", plain);
  expect(agentIn(plain)).toEqual({ name: "default" });

  await run("push", makeFolder({ "splicebox.yaml": "agent: { rounds: 6, shared_claims: [plan, country] }\n" }));
  const settings = { rounds: 6, shared_claims: ["plan", "country"] };
  expect((await request("GET", "/agents/default")).body).toMatchObject(settings);
  await run("pull", plain);
  expect(agentIn(plain)).toEqual({ name: "default", ...settings });
});

test("push and pull carry suggested questions and their translations", async () => {
  const { url, key, request } = await startTestServer();
  const env = { SPLICEBOX_SERVER: url, SPLICEBOX_API_KEY: key };
  const agent = { suggested_questions: ["Size: S or M?"], translations: { de: { suggested_questions: ["Größe?"] } } };
  await splicebox(["push", "--yes"], { env, cwd: makeFolder({ "splicebox.json": { agent } }) });
  expect((await request("GET", "/agents/default")).body).toMatchObject(agent);
  const cwd = makeFolder({ "splicebox.yaml": "agent:\n  name: default\n" });
  await splicebox(["pull", "--yes"], { env, cwd });
  expect(parse(readFileSync(join(cwd, "splicebox.yaml"), "utf8")).agent).toEqual({ name: "default", ...agent });
});

test("too many rounds are reported at their line", async () => {
  const { stdout, stderr, code } = await splicebox(["lint"], {
    cwd: makeFolder({ "splicebox.yaml": "agent:\n  rounds: 11\n" }),
  });
  expect(stdout + stderr).toMatch(/splicebox\.yaml:2.*agent\.rounds.*1 to 10/s);
  expect(code).not.toBe(0);
});

test("chat keeps to the folder's rounds, and shows the model its shared claims only", async () => {
  const api = await startApi(() => ({ json: { state: "Out" } }));
  const model = await startModel(({ tool_choice }, index) =>
    tool_choice === "none"
      ? { text: "That is all." }
      : { tool: "track_parcel", arguments: { number: `PX-200${index}` } },
  );
  const agent = { rounds: 1, shared_claims: ["plan"], fast_path: false };
  const cwd = makeFolder({ "tools/t.json": parcelTool(api.origin), "splicebox.json": { agent } });
  const visitor = ["--as", "ada@example.com", "--claim", "plan=platinum-plan", "--claim", "risk=watch-closely"];
  const flags = ["--allow", api.host, "--model", "openai-compatible/scripted", "--model-url", model.config.baseUrl];
  await splicebox(["chat", ...flags, ...visitor, "Track PX-2000, PX-2001 and PX-2002"], { cwd });
  expect(api.requests).toHaveLength(1);
  const prompt = JSON.stringify(model.prompts[0]);
  expect([prompt.includes("platinum-plan"), prompt.includes("watch-closely")]).toEqual([true, false]);
});
