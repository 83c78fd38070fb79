// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${VAR} is the project folder's own syntax.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readKnowledgeFiles } from "../../src/project/knowledge.js";
import { loadProject } from "../../src/project/load.js";
import { readVariables } from "../../src/project/variables.js";
import { HEAD, makeFolder, problemsOf } from "./folder.js";

const toolIn = (files, options) => loadProject(makeFolder(files), options).tools[0]?.input;
const toolWith = (lines, variables) => toolIn({ "tools/t.yaml": HEAD + lines }, { variables });
const problemsWith = (lines, variables) => problemsOf({ "tools/t.yaml": HEAD + lines }, { variables });

describe("files as people save them", () => {
  const clean = `${HEAD}response_description: |\n  Line one.\n  Line two.\nheaders:\n  X-Version: 2.10\n`;
  const wanted = {
    name: "get_rates",
    description: "Look up today's delivery rates.",
    url: "https://api.shop.example/rates",
    response_description: "Line one.\nLine two.\n",
    headers: { "X-Version": "2.10" },
  };

  test.each([
    ["clean", "tools/t.yaml", clean],
    ["a BOM", "tools/t.yaml", `\ufeff${clean}`],
    ["CRLF", "tools/t.yaml", clean.replaceAll("\n", "\r\n")],
    ["CR", "tools/t.yaml", clean.replaceAll("\n", "\r")],
    ["markers and blank lines", "tools/t.yaml", `\n# Rates\n---\n${clean}\n\n---\n`],
    [".yml", "tools/t.yml", clean],
    ["capitals", "Tools/T.YAML", clean],
    ["a subfolder", "tools/shipping/t.yaml", clean],
    [
      "JSON with tabs, a BOM and CRLF",
      "tools/t.json",
      `\ufeff${JSON.stringify(wanted, null, "\t").replaceAll("\n", "\r\n")}`,
    ],
    ["a list", "tools/t.json", [wanted]],
  ])("%s", (_, path, content) => {
    expect(toolIn({ [path]: content })).toEqual(wanted);
  });

  test("hidden files, backups and notes in tools/ are no tools", () => {
    const litter = {
      "tools/._t.yaml": "\0",
      "tools/t.yaml~": HEAD,
      "tools/#t.yaml": HEAD,
      "tools/README.md": "# Ours",
    };
    expect(loadProject(makeFolder({ "tools/t.yaml": HEAD, ...litter })).tools).toHaveLength(1);
  });

  test("a .env with a BOM, CRLF, export and quotes is read, and the environment wins", () => {
    const dir = makeFolder({
      ".env": '\ufeffA=1\r\n\r\n  # note\r\nexport B = "x #y"\r\nC=file\r\nD=\r\nE=kept\r\n',
      staging: "A=2",
    });
    expect(readVariables(dir, { C: "shell", E: "" })).toEqual({ A: "1", B: "x #y", C: "shell", E: "kept" });
    expect(readVariables(dir, {}, join(dir, "staging"))).toEqual({ A: "2" });
    expect(() => readVariables(dir, {}, join(dir, "missing"))).toThrow(/missing: There is no such file/);
  });
});

describe("spelling", () => {
  test("text by its field stays as written, and numbers stay numbers", () => {
    const tool = toolWith(`headers: { X-Version: 2.10, X-On: True, X-None: null }
query_params: { zip: 01234, ids: [1e3, 0x1F], 007: bond }
timeout_ms: 2000
confirm: false
parameters:
  - { name: version, enum: [2.10, 01234, true], default: 2.10 }
  - { name: size, type: number, enum: [2.10, 3], minimum: 1.0 }
  - { name: zips, type: array, items: { type: string, enum: [1.0] }, default: [1.0] }
`);
    expect(tool).toMatchObject({
      headers: { "X-Version": "2.10", "X-On": "True", "X-None": "null" },
      query_params: { zip: "01234", ids: ["1e3", "0x1F"], "007": "bond" },
      timeout_ms: 2000,
      confirm: false,
      parameters: [
        { enum: ["2.10", "01234", "true"], default: "2.10" },
        { enum: [2.1, 3], minimum: 1 },
        { items: { enum: ["1.0"] }, default: ["1.0"] },
      ],
    });
  });

  test("the JSON Schema form goes by each property's type", () => {
    const { parameters } = toolWith(
      "parameters:\n  properties:\n    a: { type: string, enum: [2.10] }\n    b: { enum: [2.10] }\n",
    );
    expect(parameters.properties).toEqual({ a: { type: "string", enum: ["2.10"] }, b: { enum: [2.1] } });
  });

  test("a body keeps JSON's types, and what is no JSON number is text", () => {
    const tool = toolWith(
      "method: POST\nbody_template: { n: 5, on: true, no: null, zip: 01234, tel: +4930123, day: 2031-01-02 }",
    );
    expect(tool.body_template).toEqual({ n: 5, on: true, no: null, zip: "01234", tel: "+4930123", day: "2031-01-02" });
  });

  test("a number that would lose digits is refused", () => {
    expect(problemsWith("method: POST\nbody_template: { id: 12345678901234567891 }")).toEqual([
      'tools/t.yaml:5 body_template.id: A number this long loses digits. Write it as "12345678901234567891".',
    ]);
  });

  test("an alias takes the type of each field that it is used in", () => {
    const tool = toolWith("timeout_ms: &t 2000\nheaders: &h { X-Wait: *t }\nquery_params: { <<: *h, a: b }");
    expect(tool).toMatchObject({ timeout_ms: 2000, query_params: { "X-Wait": "2000", a: "b" } });
  });

  test.each([
    ["headers:\n  X-Lang: {{language}}", 5, '"{{language}}"'],
    ["headers:\n  X-Lang: {{language}}-x  # why", 5, '"{{language}}-x"'],
    ["headers: { X-Lang: in {{language}}}", 4, '"in {{language}}"'],
  ])("an unquoted placeholder is refused with the quoted form: %j", (lines, line, quoted) => {
    expect(problemsWith(lines)).toEqual([
      `tools/t.yaml:${line} YAML reads an unquoted {{…}} as a map. Write ${quoted}`,
    ]);
  });

  test("a placeholder later in plain text needs no quotes", () => {
    expect(toolWith("headers:\n  X-Lang: in {{language}}").headers).toEqual({ "X-Lang": "in {{language}}" });
  });
});

describe("variables and secrets", () => {
  test("any value arrives as it is, and is never read as YAML or as a variable", () => {
    const pieces = fc.constantFrom("\n", ": ", "#", '"', "'", "${B}", "$&", "[", "*a", "- ", "01", "true", "é");
    fc.assert(
      fc.property(fc.string({ unit: pieces, minLength: 1 }), (A) => {
        const tool = toolWith('display_name: x${A}\nexamples: [x${A}, "x${A}"]', { A, B: "no" });
        expect([tool.display_name, ...tool.examples]).toEqual([`x${A}`, `x${A}`, `x${A}`]);
      }),
      { numRuns: 40 },
    );
  });

  test("a variable fills a number or a flag, and stays text elsewhere", () => {
    const lines =
      "method: POST\ntimeout_ms: ${N}\nenabled: ${ON}\nheaders: { X-N: ${N} }\nbody_template: { n: ${N}, raw: $${N} }";
    expect(toolWith(lines, { N: "2000", ON: "false" })).toMatchObject({
      timeout_ms: 2000,
      enabled: false,
      headers: { "X-N": "2000" },
      body_template: { n: "2000", raw: "${N}" },
    });
  });

  test("an unset variable is one problem, at its line", () => {
    expect(problemsOf({ "tools/t.yaml": HEAD.replace("https://api.shop.example", "${constructor}") })).toEqual([
      expect.stringMatching(/^tools\/t.yaml:3 url: The variable constructor is not set/),
    ]);
  });

  test("a name that many tools miss is reported once", () => {
    const tool = `${HEAD}headers: { A: "{{secret.KEY}}", B: "{{secret.KEY}}", C: "\${HOST}" }`;
    expect(problemsOf({ "tools/a.yaml": tool, "tools/b.yaml": tool.replace("get_rates", "get_fees") })).toEqual([
      expect.stringMatching(/^tools\/a.yaml:4 headers.C: The variable HOST/),
      expect.stringMatching(/^tools\/a.yaml:4 headers.A: The secret KEY/),
    ]);
  });

  test("only the secrets that tools name are taken", () => {
    const dir = makeFolder({ "tools/t.yaml": `${HEAD}auth: { type: bearer, token: "{{secret.SHOP_TOKEN}}" }` });
    const variables = { SHOP_TOKEN: "token-123", OTHER_KEY: "not ours" };
    expect(loadProject(dir, { variables }).secrets).toEqual({ SHOP_TOKEN: "token-123" });
    expect(() => loadProject(dir)).toThrow(/t.yaml:4:\d+: auth.token: The secret SHOP_TOKEN is not set.*\.env/);
  });
});

describe("a wrong folder", () => {
  test("has every problem listed at once, each at its file and line", () => {
    const problems = problemsOf({
      "splicebox.yaml": "agent:\n  fastpath: false\nallow: [127.0.0.1:4010]\n",
      "tools/a.yaml": `${HEAD}methd: GET\nparameters:\n  - name: a\n  - name: b\n    type: text\nheaders:\n  a.b: {{channel}}\n`,
      "tools/b.yaml": "name: b_tool\ndescription: Two things: this and that\n",
      "tools/c.yaml":
        "name: c_tool\nurl: http://127.0.0.1:4010/\n---\nname: d_tool\ndescription: D\nurl: http://127.0.0.1:4011/\n",
    });
    expect(problems).toEqual(
      [
        /^splicebox.yaml:2 agent.fastpath: .*"fast_path"/,
        /^tools\/a.yaml:4 methd: .*"method"/,
        /^tools\/a.yaml:8 parameters.1.type: /,
        /^tools\/a.yaml:10 YAML reads an unquoted/,
        /^tools\/b.yaml:2 .*put quotes around/,
        /^tools\/c.yaml:1 description: .*required/,
        /^tools\/c.yaml:6 url: .*--allow 127.0.0.1:4011/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  const bomb = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`).join("\n");
  test.each([
    ["the same name twice", { "tools/a.yaml": HEAD, "tools/b.yaml": HEAD }, /^tools\/b.yaml:1 name: Another tool/],
    ["a field given twice", { "tools/a.yaml": `${HEAD}name: other` }, /^tools\/a.yaml:4 .*twice/],
    ["tabs", { "tools/a.yaml": `${HEAD}headers:\n\tA: b` }, /^tools\/a.yaml:5 .*spaces/],
    ["tabs in a list", { "tools/a.yaml": "- name: a\n\turl: b" }, /^tools\/a.yaml:2 .*spaces/],
    ["a code fence", { "tools/a.yaml": `\`\`\`yaml\n${HEAD}\`\`\`` }, /^tools\/a.yaml:1 Remove the ```/],
    ["a no-break space", { "tools/a.yaml": HEAD.replace(" ", "\u00a0") }, /^tools\/a.yaml:1 .*no-break space/],
    ["an empty file", { "tools/a.yaml": "" }, /is empty/],
    ["another encoding", { "tools/a.yaml": Buffer.from(`${HEAD}# grün`, "latin1") }, /not UTF-8/],
    ["UTF-16 with no mark", { "tools/a.yaml": Buffer.from(HEAD, "utf16le") }, /not UTF-8/],
    ["a huge map", { "tools/a.yaml": Array.from({ length: 2001 }, (_, at) => `k${at}: 1`).join("\n") }, /2000 keys/],
    ["one list repeated", { "tools/a.yaml": `[&a [${"1,".repeat(900)}]${", *a".repeat(900)}]` }, /repeat too much/],
    ["a flood of aliases", { "tools/a.yaml": `[&a x${", *a".repeat(1001)}]` }, /1000 aliases/],
    ["a huge file", { "tools/a.yaml": "#".repeat(1024 * 1024 + 1) }, /over 1 MB/],
    ["an alias bomb", { "tools/a.yaml": `a0: &a0 x\n${bomb}` }, /alias/],
    ["an alias of itself", { "tools/a.yaml": "a: &a [*a]" }, /nests more than/],
    ["deep nesting", { "tools/a.yaml": "[".repeat(5000) + "]".repeat(5000) }, /^tools\/a.yaml/],
    ["two settings files", { "splicebox.yaml": "allow: []", "splicebox.yml": "allow: []" }, /one file/],
    ["a URL on the allowlist", { "splicebox.yaml": "allow:\n  - http://a/" }, /^splicebox.yaml:2 .*host:port/],
    ["no project", { "notes.txt": "" }, /splicebox init/],
  ])("names the cause: %s", (_, files, cause) => {
    expect(problemsOf(files)).toEqual([expect.stringMatching(cause)]);
  });

  test("never gives anything but a project or its problems", () => {
    const pieces = [
      "\n",
      "  ",
      "- ",
      "a: ",
      "url: ",
      "parameters: ",
      "enum: ",
      "&x ",
      "*x",
      "<<: ",
      "[",
      "]",
      "{",
      "}",
      "{{a}}",
      "${A}",
      "!t ",
      "? ",
      "---\n",
      "1",
      '"',
    ];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }), (text) => {
        expect(problemsOf({ "splicebox.yaml": text, "tools/a.yaml": text })).toBeInstanceOf(Array);
      }),
    );
  });
});

test("settings have defaults, and an event's parameters are written as a tool's", () => {
  expect(loadProject(makeFolder({ "splicebox.yaml": "agent:\nallow:\n" }))).toMatchObject({
    agent: {},
    languages: ["en"],
    tools: [],
  });
  const settings =
    "languages: [no, en]\nevents:\n  - { name: show_map, description: Show it, parameters: [{ name: city, required: true }] }";
  expect(loadProject(makeFolder({ "Splicebox.yml": settings }))).toMatchObject({
    languages: ["no", "en"],
    events: [{ parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] } }],
  });
});

test("an unreadable document is reported by name, and the rest is read", async () => {
  const dir = makeFolder({ "knowledge/a.pdf": "%PDF-1.4 broken", "knowledge/help/b.md": "# Returns\n\nThirty days." });
  const { documents, problems } = await readKnowledgeFiles(dir);
  expect(documents).toMatchObject([{ title: "Returns" }]);
  expect(problems).toMatchObject([{ file: join(dir, "knowledge/a.pdf") }]);
});

test.each([
  ["little-endian", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
])("files in %s UTF-16 read as clean ones do", (_, saved) => {
  const dir = makeFolder({
    "splicebox.yaml": saved("agent: { name: Zoë }\r\n"),
    ".env": saved("LABEL=Café\r\n"),
    "tools/t.yaml": saved(`${HEAD}display_name: \${LABEL} 🌿`),
  });
  const { agent, tools } = loadProject(dir, { variables: readVariables(dir, {}) });
  expect([agent.name, tools[0].input.display_name]).toEqual(["Zoë", "Café 🌿"]);
});
