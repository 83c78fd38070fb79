import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { readChecks } from "../../src/project/checks/read.js";
import { runCheck } from "../../src/project/checks/run.js";
import { lintTools } from "../../src/project/lint/index.js";
import { loadProject } from "../../src/project/load.js";
import { makeFolder } from "./folder.js";
import { orderWith, refundTools } from "./rules.js";

describe("expressions in YAML", () => {
  const HEAD = `name: do_it
description: Does a thing.
url: https://a.example/x
parameters: [{ name: a, type: number }]
`;
  const load = (text) => loadProject(makeFolder({ "tools/t.yaml": text }));
  function problemOf(text) {
    try {
      load(text);
    } catch ({ problems: [{ line, column, message }] }) {
      return { message, rest: text.split("\n")[line - 1].slice(column - 1) };
    }
    throw new Error("It loaded.");
  }

  test("a number, true and a folded text are expressions", () => {
    const rules = "rules:\n  - require: true\n  - require: >-\n      args.a < 9 &&\n      args.a > 1\n";
    const [{ policy }] = load(HEAD.replace("number", "number, value: 5") + rules).tools;
    const sources = [policy.values[0].value, ...policy.rules.map((rule) => rule.require)].map(({ source }) => source);
    expect(sources).toEqual(["5", "true", "args.a < 9 && args.a > 1"]);
  });

  test("a mistake is reported at its own line and column, however the text is quoted or folded", () => {
    const parts = fc.array(fc.constantFrom("args.a < 5", "'n' != \"it's\"", "args.a  in [1, 2]"), { maxLength: 6 });
    const styles = fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_FOLDED", "BLOCK_LITERAL");
    fc.assert(
      fc.property(parts, parts, styles, (before, after, defaultStringType) => {
        const require = [...before, "wrong", ...after].join(" && ");
        const rules = stringify(
          { rules: [{ require }] },
          { defaultStringType, defaultKeyType: "PLAIN", lineWidth: 40 },
        );
        expect(problemOf(HEAD + rules).rest).toMatch(/^wrong/);
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    ["require: ! (args.a > 5)", 'leading "!"'],
    ["require: !has(args.a)", 'leading "!"'],
    ["require: 'x' == args.a", "whole expression in double quotes"],
    ['require: "args.a == "x""', "text inside it in single quotes"],
    ["require: args.a > 1 ? true : false", "put quotes around"],
    ["require: args.a == 'no #1'", 'ended it at a comma or a "#"'],
    ["require: args.a < 5\n    && args.a > 1", "indent that line further"],
    ["require: 'open'", `"'open'"`],
    ["require: [args.a]", "as a list or a map"],
    ["{ require: args.a in [1, 2] }", "whole expression in double quotes"],
    ["{ require: args.a < 5, message: Sorry, no }", "before the comma"],
  ])("%s gets a fix", (rule, fix) => {
    expect(problemOf(`${HEAD}rules:\n  - ${rule}\n`).message).toContain(fix);
  });
});

describe("lint", () => {
  function findings(change) {
    const [refund, ...reads] = refundTools();
    const dir = makeFolder({ "tools/t.json": [{ ...refund, ...change(refund) }, ...reads] });
    return lintTools(loadProject(dir)).map(({ rule }) => rule);
  }
  const open = (...rules) => ({
    name: "join_club",
    url: "https://api.shop.example/club",
    ...{ parameters: [], lookups: {}, confirm_details: [], translations: {} },
    rules: rules.map((require) => ({ require, message: "No." })),
  });

  test.each([
    ["a tool that is verified-only through its lookup", [], () => ({})],
    ["a refusal with no message", ["silent-rule"], ({ rules }) => ({ rules: [...rules, { require: "true" }] })],
    ["a lookup that no rule reads", ["unused-lookup"], () => ({ rules: [] })],
    ["a key that is no text", ["unused-translation"], () => ({ translations: { de: { Refnud: "Erstattung" } } })],
    ["an address that may be missing", ["unproven-visitor"], () => open("visitor.email != ''")],
    ["a guard in the same rule", [], () => open("visitor.verified && visitor.email != ''")],
    ["a guard in a rule before", [], () => open("visitor.verified", "visitor.email != ''")],
  ])("%s gives %j", (_, expected, change) => expect(findings(change)).toEqual(expected));

  test("a lookup's tool must not be paused", () => {
    const tools = refundTools().map((tool) => ({ ...tool, enabled: tool.name !== "get_parcel" }));
    expect(lintTools(loadProject(makeFolder({ "tools/t.json": tools })))).toMatchObject([{ rule: "paused-lookup" }]);
  });
});

describe("checks", () => {
  const REFUND = "Please refund order ORD-4821";
  const parcel = (when, status) => ({ when, body: { status } });
  const order = (more) => ({ body: orderWith({ delivered: "2020-03-01", ...more }) });

  async function failureOf(mocks, turns, now = "2020-03-03T09:00:00Z") {
    const check = { name: "A check", as: "ada@example.com", now, mocks, turns };
    const project = loadProject(makeFolder({ "tools/t.json": refundTools(), "checks/c.json": check }));
    return (await runCheck(readChecks(project, {})[0], project, {})).failure?.message;
  }
  const refusal = [{ say: REFUND, expect: { refused: "refund_order" } }];
  const afterYes = (expectation) => [{ say: REFUND }, { say: "yes", expect: expectation }];

  test("a refusal is expected by the check's own clock", async () => {
    expect(await failureOf({ get_order: order() }, refusal, "2020-05-01T09:00:00Z")).toBeUndefined();
    expect(await failureOf({ get_order: order() }, refusal)).toBe(
      "Expected a rule to refuse refund_order, but it asked to approve refund_order.",
    );
  });

  test("a referral to the team is told from a write that is sent", async () => {
    const turns = afterYes({ team: "refund_order", arguments: { order_id: "ORD-4821" } });
    expect(await failureOf({ get_order: order({ total: 201 }) }, turns)).toBeUndefined();
    expect(await failureOf({ get_order: order() }, turns)).toMatch(/^Expected refund_order to go to the team/);
  });

  test("each item of a lookup gets its own mock, every time", async () => {
    const get_parcel = [parcel("P-1", "shipped"), parcel("P-12", "delivered"), parcel(undefined, "delivered")];
    const mocks = (...parcel_ids) => ({ get_order: order({ parcel_ids }), get_parcel });
    expect(await failureOf(mocks("P-12", "P-3"), afterYes({ call: "refund_order" }))).toBeUndefined();
    expect(await failureOf(mocks("P-12", "P-1"), refusal)).toBeUndefined();
  });

  test("a lookup with no mock is named", async () => {
    expect(await failureOf({ get_order: order({ parcel_ids: ["P-1"] }) }, refusal)).toMatch(
      /rule_undecided.*get_parcel is read first, and has no mock/,
    );
  });
});
