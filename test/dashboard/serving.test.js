import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { browserTest } from "../support/browser.js";
import { startTestServer } from "../support/server.js";
import { startDashboard } from "./dashboard.js";

const AS_BROWSER = { headers: { accept: "text/html,*/*" } };

test("any page's address gives the dashboard, under a strict policy", async () => {
  const { url } = await startTestServer();
  for (const path of ["/", "/tools/get_order/history", "/setup"]) {
    const { status, headers } = await fetch(url + path, AS_BROWSER);
    expect([status, headers.get("content-type"), headers.get("cache-control")]).toEqual([
      200,
      "text/html; charset=utf-8",
      "no-cache",
    ]);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
    expect(headers.get("content-security-policy")).not.toContain("unsafe");
  }
});

test("a missing route or file stays an error, even for a browser", async () => {
  const { url } = await startTestServer();
  for (const path of [
    "/api/v1/nothing",
    "/mcp/x",
    "/widget-x.js",
    "/webhooks/x",
    "/assets/gone.js",
    "/assets/..%2findex.html",
  ]) {
    const { status, headers } = await fetch(url + path, AS_BROWSER);
    expect([path, status, headers.get("content-type")]).toEqual([path, 404, "application/problem+json"]);
  }
});

test("assets are compressed and cached for good", async () => {
  const { url } = await startTestServer();
  const [script] = (await (await fetch(url)).text()).match(/\/assets\/dashboard-\w+\.js/);
  const response = await fetch(url + script);
  expect(response.headers.get("content-encoding")).toBe("gzip");
  expect(response.headers.get("cache-control")).toContain("immutable");
  expect(await response.text()).toContain("Splicebox");
});

browserTest("a first load takes at most 200 kB of gzipped script, even for the tool form", async () => {
  const { page } = await startDashboard();
  const scripts = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body()));
  await page.goto("/tools/new-tool/form");
  await page.getByRole("button", { name: "Run test" }).waitFor();
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThanOrEqual(200_000);
});
