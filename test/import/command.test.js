// biome-ignore-all lint/suspicious/noTemplateCurlyInString: ${VAR} is the project folder's own syntax.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { importOpenApi } from "../../src/import/index.js";
import { loadProject } from "../../src/project/load.js";
import { readVariables } from "../../src/project/variables.js";
import { splicebox } from "../cli/splicebox.js";
import { makeFolder } from "../project/folder.js";
import { startApi } from "../support/api.js";
import { documentOf, inQuery, text } from "./documents.js";
import { ORIGIN } from "./send.js";

const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");
const toolFiles = (cwd) => readdirSync(join(cwd, "tools")).sort();
const shop = documentOf({
  "/orders": { get: { operationId: "listOrders" }, post: { operationId: "createOrder" }, options: {} },
  "/orders/{id}": { get: { operationId: "getOrder" } },
});

test("a pasted command becomes a tool that can be called, with its key only in .env", async () => {
  const { origin, host, requests } = await startApi();
  const cwd = makeFolder();
  const input = `curl ${origin}/orders/4821 \\\r\n -H "X-Api-Key: it's #1 secret"`;
  const { stdout, code } = await splicebox(["import", "curl"], { cwd, input });

  expect([code, stdout]).toEqual([0, expect.stringContaining("splicebox call get_order order_id=4821")]);
  expect(stdout).toContain(`--allow ${host}`);
  expect(stdout + read(cwd, "tools/get_order.yaml")).not.toContain("#1 secret");
  expect(read(cwd, ".gitignore")).toBe(".env\n");
  if (process.platform !== "win32") expect(statSync(join(cwd, ".env")).mode & 0o077).toBe(0);
  await splicebox(["call", "get_order", "order_id=7", "--allow", host], { cwd });
  expect([requests[0].url, requests[0].headers["x-api-key"]]).toEqual(["/orders/7", "it's #1 secret"]);
});

test("a secret that has another value keeps it", async () => {
  const cwd = makeFolder({ ".env": "SHOP_EXAMPLE_TOKEN=the-first-token" });
  const command = `curl ${ORIGIN}/orders -H 'Authorization: Bearer the-second-token'`;
  await splicebox(["import", "curl", command], { cwd });
  const again = JSON.parse((await splicebox(["import", "curl", command, "--json"], { cwd })).stdout);

  expect(read(cwd, ".env")).toBe("SHOP_EXAMPLE_TOKEN=the-first-token\nSHOP_EXAMPLE_TOKEN_2=the-second-token\n");
  expect(read(cwd, "tools/get_orders.yaml")).toContain("{{secret.SHOP_EXAMPLE_TOKEN_2}}");
  expect(again.tools).toMatchObject([{ name: "get_orders", status: "unchanged" }]);
});

test("a tool that is there stays, and --force replaces only a file that holds nothing else", async () => {
  const files = { "tools/mine.yaml": "name: get_order\n", "tools/two.yaml": "- name: list_orders\n- name: other\n" };
  const cwd = makeFolder({ ...files, "api.json": shop });
  const run = async (...more) => {
    const { stdout, code } = await splicebox(["import", "openapi", "api.json", "--all", "--json", ...more], { cwd });
    return [code, ...JSON.parse(stdout).tools.map(({ status }) => status)];
  };
  expect(await run()).toEqual([1, "kept", "written", "kept"]);
  expect(read(cwd, "tools/mine.yaml")).toBe(files["tools/mine.yaml"]);
  expect(await run("--force")).toEqual([1, "kept", "unchanged", "replaced"]);
  expect(read(cwd, "tools/two.yaml")).toBe(files["tools/two.yaml"]);
});

test("--only picks by name, operation id, pattern or request, from a URL", async () => {
  const { origin, host } = await startApi(() => ({ json: { ...shop, servers: [{ url: "/v1" }] } }));
  const cwd = makeFolder();
  const args = ["import", "openapi", `${origin}/api.json`, "--only", "getOrder,post /ord*"];
  expect((await splicebox(args, { cwd })).stderr).toContain(`--allow ${host}`);
  await splicebox([...args, "--allow", host], { cwd });
  expect(toolFiles(cwd)).toEqual(["create_order.yaml", "get_order.yaml"]);
  expect(read(cwd, "tools/get_order.yaml")).toContain(`url: ${origin}/v1/orders/{id}`);
});

test("the files load as the tools that were imported, and take nothing from the environment", async () => {
  const description = "Costs ${PRIVATE} or $${PRIVATE}: {{a}} #1";
  const parameters = [inQuery("<<", { ...text, enum: ["2.10", "no", "null"] }), inQuery("${PRIVATE}")];
  const source = JSON.stringify(
    documentOf({ "/a": { get: { description, parameters } }, "/b": { get: { description: "$\ufdd0PRIVATE\ufdd1" } } }),
  );
  const cwd = makeFolder({ ".env": "PRIVATE=leaked" });
  await splicebox(["import", "openapi", "-", "--all"], { cwd, input: source });
  const inputs = loadProject(cwd, { variables: readVariables(cwd, {}) }).tools.map(({ input }) => input);
  expect(inputs[0]).toEqual((await importOpenApi(source)).operations[0].tool);
  expect(JSON.stringify(inputs)).not.toContain("leaked");
});

test.each([
  [["openapi", "api.json"], /--only or --all/],
  [["openapi", "api.json", "--only", "get_ordr"], /get_order/],
  [["openapi", "gone.json"], /no file named gone.json/],
  [["openapi", "broken.json"], /line 2, column 1/],
  [["openapi", "bomb.json.gz"], /larger than 32 MB/],
  [["curl", "curl -F a=@b.png https://x.example"], /uploads a file/],
])("%j is refused, and writes nothing", async (args, message) => {
  const files = { "api.json": shop, "bomb.json.gz": gzipSync(Buffer.alloc(40 << 20)), "broken.json": '{"a":\n}' };
  const cwd = makeFolder(files);
  const { stderr, code } = await splicebox(["import", ...args], { cwd });
  expect([code, stderr, readdirSync(cwd).sort()]).toEqual([2, expect.stringMatching(message), Object.keys(files)]);
});

test("files that PowerShell wrote are read, and Git can read the line that hides .env", async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}\r\n`, "utf16le");
  const request = utf16(`curl ${ORIGIN}/menu?q=crème -H 'Authorization: Bearer a-long-token'`);
  const cwd = makeFolder({ "my request.txt": request, ".env": utf16("A=é"), ".gitignore": utf16(".env") });
  const { stdout } = await splicebox(["import", "curl", "my request.txt", "--json"], { cwd });

  expect(JSON.parse(stdout).tools[0].example).toEqual({ q: "crème" });
  expect(read(cwd, ".env")).toBe("A=é\r\nSHOP_EXAMPLE_TOKEN=a-long-token\n");
  expect(read(cwd, ".gitignore")).toMatch(/^\.env$/m);
});

test("a document in another encoding is refused, not garbled", async () => {
  const cwd = makeFolder({ "api.json": Buffer.from(JSON.stringify({ ...shop, info: { title: "Café" } }), "latin1") });
  const { code, stderr } = await splicebox(["import", "openapi", "api.json", "--all"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("api.json is not UTF-8")]);
});

test.each([
  ["/orders/4821 -H 'X-Api-Key: a-long-secret'", false],
  ["/products/4821 -H 'X-Api-Key: a-long-secret'", false],
  ["/store/credit -H 'X-Api-Key: a-long-secret'", false],
  ["/dossiers/4821 -H 'X-Api-Key: a-long-secret'", false],
  ["/tickets -H 'X-Api-Key: a-long-secret'", false],
  ["/products/4821 -X DELETE -H 'X-Api-Key: a-long-secret'", false],
  ["/orders/4821", true],
])("a tool starts paused when it uses a key: %s", async (request, enabled) => {
  const cwd = makeFolder();
  const { stdout } = await splicebox(["import", "curl", `curl ${ORIGIN}${request}`], { cwd });
  expect(loadProject(cwd, { secretsOptional: true }).tools[0].definition.enabled).toBe(enabled);
  expect(stdout.includes("It is paused")).toBe(!enabled);
});

test("a write with an amount of money starts paused, and says what to add", async () => {
  const cwd = makeFolder();
  const command = `curl ${ORIGIN}/refunds --json '{"amount": 12.5}'`;
  const { stdout } = await splicebox(["import", "curl", command, "--verified-only", "false"], { cwd });
  expect(loadProject(cwd).tools[0].definition.enabled).toBe(false);
  expect(stdout).toMatch(/It is paused.*money in amount\. Give it a maximum/);
});

test.each([true, false])("--verified-only %s says who may use a tool, which then starts active", async (answer) => {
  const cwd = makeFolder();
  const command = `curl ${ORIGIN}/offers -H 'X-Api-Key: a-long-secret'`;
  await splicebox(["import", "curl", command, "--verified-only", String(answer)], { cwd });
  const [{ input, definition }] = loadProject(cwd, { secretsOptional: true }).tools;
  expect([input.verified_only, definition.enabled]).toEqual([answer, true]);
});

test("the commands suggested next carry the hosts that the import was allowed", async () => {
  const words = ["import", "curl", "curl http://127.0.0.1:4010/products", "--allow", "127.0.0.1:4010"];
  expect((await splicebox(words, { cwd: makeFolder() })).stdout).toContain("splicebox lint --allow 127.0.0.1:4010");
});
