import { expect, test } from "vitest";
import { brokenModel, FRAGMENT } from "../conversations/breaking-model.js";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { parcelTool, splicebox } from "./splicebox.js";

const TRACK = "Track parcel PX-2041";

async function run(args, files) {
  const [api, model] = [await startApi(() => ({ json: { state: "Out for delivery" } })), await brokenModel()];
  const cwd = makeFolder({ "tools/t.json": parcelTool(api.origin), ...files });
  const flags = ["--allow", api.host, "--model", "openai-compatible/scripted", "--model-url", model.config.baseUrl];
  const ran = await splicebox([...args, ...flags], { cwd });
  expect(model.requests).not.toEqual([]);
  return ran;
}

test.each([[[]], [["--json"]]])("chat %j writes no words that broke off to a pipe", async (flags) => {
  const { stdout } = await run(["chat", ...flags, TRACK]);
  expect(stdout).toContain("Out for delivery");
  expect(stdout).not.toContain(FRAGMENT);
});

test("a check does not pass on words that broke off, nor show them as the reply", async () => {
  const check = { name: "Returns", turns: [{ say: TRACK, expect: { reply_contains: FRAGMENT } }] };
  const { stdout, code } = await run(["check"], { "checks/returns.json": check });
  expect(stdout).toContain("The model did not answer");
  expect(stdout).not.toContain(FRAGMENT);
  expect(code).toBe(1);
});
