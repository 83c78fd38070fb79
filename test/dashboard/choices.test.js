import { expect } from "vitest";
import { parse } from "yaml";
import { eventually } from "../conversations/shop.js";
import { browserTest } from "../support/browser.js";
import { ORDERS, offerNext, picksOn } from "../support/choices.js";
import { visitorAt } from "../widget/visitor.js";
import { button, errorAt, expectPresentable } from "./dashboard.js";
import { openShop } from "./inbox-site.js";

browserTest(
  "suggested questions are saved for each language, and open the Playground, where choices are buttons",
  async () => {
    const { site, page } = await openShop();
    await site.save("PATCH", "/workspace", { languages: ["en", "de"] });
    await page.goto("/agents");
    const questions = page.getByLabel("Suggested questions", { exact: true });
    await questions.fill([..."abcdefg"].join("\n"));
    await button(page, "Save behaviour").click();
    expect(await errorAt(questions)).toContain("at most 6");
    await questions.fill("Hello\n\nWhere is my order?\n");
    await page.getByLabel("Suggested questions in German").fill("Hallo");
    await button(page, "Save behaviour").click();
    await page.getByText("Agent saved").waitFor();
    expect(await site.save("GET", "/agents/default")).toMatchObject({
      suggested_questions: ["Hello", "Where is my order?"],
      translations: { de: { suggested_questions: ["Hallo"] } },
    });
    await expectPresentable(page, "suggested-questions");

    await page.goto("/playground");
    await button(page, "Hello").waitFor();
    await expectPresentable(page, "playground-suggested");
    offerNext(ORDERS);
    await button(page, "Hello").dblclick();
    await button(page, ORDERS[0]).waitFor();
    await expectPresentable(page, "playground-choices");
    await page.reload();
    await button(page, ORDERS[1]).dblclick();
    await button(page, ORDERS[0]).waitFor({ state: "detached" });
    await eventually(async () => expect(await picksOn(site.server)).toEqual([ORDERS[1]]));
    const [{ id }] = await site.conversations();
    const { turns } = parse((await site.save("GET", `/conversations/${id}/check`)).text);
    expect(turns.map(({ say }) => say)).toEqual(["Hello", ORDERS[1]]);
    expect(turns[0].expect.choices).toBe(ORDERS[1]);
  },
);

browserTest("the inbox lists what the visitor was offered, and a member cannot press it", async () => {
  const { site, page } = await openShop();
  offerNext(ORDERS);
  await visitorAt(site).say("Hello");
  await page.goto(`/inbox/${(await site.conversations())[0].id}`);
  const offered = page.getByRole("list", { name: "Choices that were offered" });
  await offered.waitFor();
  expect([await offered.getByRole("listitem").allInnerTexts(), await button(page, ORDERS[0]).count()]).toEqual([
    ORDERS,
    0,
  ]);
  await expectPresentable(page, "inbox-choices");
});
