import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { afterAll, onTestFinished, test } from "vitest";
import { CHROMIUM } from "./programs.js";

const NO_BROWSER = "No browser: put chromium or google-chrome on PATH, or set CHROMIUM to one.";

let launched;
afterAll(async () => (await launched)?.close());

/** `test`, skipped with the reason where there is no browser. */
export function browserTest(name, run) {
  test(name, (context) => (CHROMIUM ? run(context) : context.skip(NO_BROWSER)), 120_000);
}

/**
 * A page in a profile of its own, until the current test ends. `options` are those of Playwright's `newContext`.
 * `page.faults` gathers uncaught errors and what the page's Content Security Policy refused.
 */
export async function openPage(options = {}) {
  // The browser resolves no name but localhost, so a test cannot reach out of the machine.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1", "--no-proxy-server"];
  launched ??= import("playwright-core").then(({ chromium }) => chromium.launch({ executablePath: CHROMIUM, args }));
  const context = await (await launched).newContext({ locale: "en-US", reducedMotion: "reduce", ...options });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(40_000);
  const page = await context.newPage();
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && page.faults.push(line.text()));
  return page;
}

/** What axe finds serious or critical on the page as it is now, one line each. */
export async function seriousFindings(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
