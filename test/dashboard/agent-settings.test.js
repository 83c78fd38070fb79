import { expect } from "vitest";
import { browserTest } from "../support/browser.js";
import { button, errorAt, expectPresentable, startDashboard } from "./dashboard.js";

browserTest("rounds and shared claims are saved, shown again and cleared, and a wrong number is shown", async () => {
  const { server, page } = await startDashboard();
  const stored = async () => (await server.request("GET", "/agents/default")).body;
  const [rounds, claims] = [page.getByLabel("Rounds of calls"), page.getByLabel("Claims that the model may see")];
  const advanced = page.getByText("Advanced").first();
  await page.goto("/agents");
  await advanced.click();
  expect([await rounds.inputValue(), await claims.inputValue()]).toEqual(["3", ""]);

  await rounds.fill("11");
  await claims.fill("plan, country");
  await advanced.click();
  await button(page, "Save behaviour").click();
  expect(await errorAt(rounds)).toContain("1 to 10");
  expect(await rounds.isVisible()).toBe(true);
  await expectPresentable(page, "agent-settings");
  await rounds.fill("6");
  await button(page, "Save behaviour").click();
  await page.getByText("Agent saved").waitFor();
  expect(await stored()).toMatchObject({ rounds: 6, shared_claims: ["plan", "country"] });

  await page.reload();
  await advanced.click();
  expect(await claims.inputValue()).toBe("plan, country");
  await claims.fill("");
  await button(page, "Save behaviour").click();
  await page.getByText("Agent saved").waitFor();
  expect((await stored()).shared_claims).toEqual([]);
});
