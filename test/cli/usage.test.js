import fc from "fast-check";
import { expect, test } from "vitest";
import { paint, render } from "../../src/cli/terminal.js";
import { HEAD, makeFolder } from "../project/folder.js";
import { splicebox } from "./splicebox.js";

test("every command's help has an example", async () => {
  const { stdout } = await splicebox(["--help"]);
  const commands = [...stdout.matchAll(/^ {2}(?!help|splicebox)([a-z][a-z-]*) /gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(["init", "chat", "call", "lint", "check", "doctor"]));
  for (const name of commands) {
    expect(await splicebox([name, "--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Examples?:\n {2}.*splicebox /),
    });
  }
});

test.each([
  [["chta"], /Did you mean chat/],
  [["call", "get_rate"], /Did you mean "get_rates"/],
  [["call", "get_rates", "fast"], /name=value/],
  [["call", "get_rates", "--as", "ada"], /--as takes an email address/],
  [["call", "get_rates", "--allow", "http://a/"], /host:port/],
  [["call", "get_rates", "--egress-proxy", "proxy:3128"], /--egress-proxy takes/],
  [["call", "get_rates", "--ca", "tools/t.yaml"], /not a readable PEM/],
  [["chat", "--dir", "nowhere"], /nowhere: There is no such folder/],
  [["chat", "--model", "opnai/x"], /Did you mean "openai"/],
  [["chat", "--model", "anthropic/x"], /ANTHROPIC_API_KEY/],
  [["chat", "--model", "openai-compatible/x"], /--model-url/],
  [["chat", "--model-url", "http://127.0.0.1:1/v1"], /needs a model/],
  [["chat", "--embeddings", "on"], /--embeddings takes local, off/],
  [["check"], /no checks/],
  [["init", "--template", "shopfy"], /Did you mean "shopify"/],
])("%j is refused with its fix and exit code 2", async (args, fix) => {
  const cwd = makeFolder({ "tools/t.yaml": HEAD });
  expect(await splicebox(args, { cwd })).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(fix) });
});

test("with --json, a wrong folder is JSON too", async () => {
  const { stdout, code } = await splicebox(["chat", "--json", "Hi"], {
    cwd: makeFolder({ "tools/t.yaml": `${HEAD}timeout_ms: 5` }),
  });
  expect([code, JSON.parse(stdout)]).toMatchObject([
    2,
    { error: { code: "invalid_project", problems: [{ line: 4, column: 1 }] } },
  ]);
});

test("no text can send a control character to the terminal", () => {
  const unit = fc.oneof(
    fc.constantFrom("\u001b", "\u009b", "\u0007", "\r", "\b", "[31m", "\uf8ff", "<red>"),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const [bare, painted] = [text, paint("bold", text)].map((one) => render(one));
      expect(bare).not.toMatch(/[^\P{Cc}\n\t]/u);
      expect([bare, `\u001b[1m${bare}\u001b[22m`]).toContain(painted);
    }),
  );
});
