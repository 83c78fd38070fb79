import { describe, expect, test } from "vitest";
import { createAssistant } from "../../src/assistant/index.js";
import { insurance, openShop, recalling } from "./shop.js";

const text = "Track parcel PCL-7001";
const pieces = (reply) => ({ text: reply.match(/.{1,3}/gs) });
const streamed = ({ events }) => events.map((event) => event.text ?? "").join("");

describe("a value with no source", () => {
  const invented = pieces("It is on its way. Claim at https://claims.example/now today.");

  test("is never streamed, and the model writes the reply again", async () => {
    const shop = await openShop({ script: [invented, pieces("It is on its way.")] });
    const turn = await shop.reply({ text });
    expect([turn.text, turn.history.at(-1).content]).toEqual(["It is on its way.", "It is on its way."]);
    expect(streamed(shop)).not.toContain("claims.example");
    expect(shop.prompts[1].messages.at(-1).content).toContain("https://claims.example/now");
    expect(turn.trace.steps).toContainEqual(expect.objectContaining({ action: "withdraw" }));
  });

  test("a second time leaves the reply to code", async () => {
    const shop = await openShop({ script: [invented] });
    const turn = await shop.reply({ text });
    expect([turn.text, shop.prompts.length, turn.trace.fallback]).toEqual([
      "PCL-7001: In transit",
      2,
      expect.stringMatching(/twice/),
    ]);
  });

  test("is not one that an earlier reply took from a passage", async () => {
    const knowledge = [{ ...insurance, text: "Insurance claims for breakage go to claims@parcels.example." }];
    const script = [
      { text: "Insurance claims go to claims@parcels.example." },
      { text: "It is claims@parcels.example." },
    ];
    const shop = await openShop({ script, knowledge });
    const { history } = await shop.reply({ text: "Where do insurance claims for breakage go?" });
    expect((await shop.reply({ text: "Say again?", history })).text).toBe("It is claims@parcels.example.");
  });
});

describe("a claim of a change that was not made", () => {
  const claim = "I have cancelled the delivery of your parcel.";

  test("gives the model the chance to make it", async () => {
    const shop = await openShop({ script: [pieces(claim), recalling("PCL-7001")] });
    const turn = await shop.reply({ text: "Recall parcel PCL-7001" });
    expect([turn.text, turn.confirmation.tool]).toEqual([expect.stringMatching(/^Please confirm/), "recall_parcel"]);
    expect(streamed(shop)).not.toContain("cancelled");
  });

  test("is dropped from before a call, which goes on", async () => {
    const shop = await openShop({ script: [{ ...recalling("PCL-7001"), text: claim }] });
    const turn = await shop.reply({ text: "Recall parcel PCL-7001" });
    expect([turn.text, shop.prompts.length]).toEqual([expect.stringMatching(/^Please confirm/), 1]);
  });

  test("a second time is answered by code, which says that nothing changed", async () => {
    const shop = await openShop({ script: [pieces(claim)] });
    const turn = await shop.reply({ text: "Recall parcel PCL-7001" });
    expect(turn.text).toMatch(/^I have not changed anything just now\.\n\nPlease confirm: Recall parcel/);
  });
});

describe("a reply that breaks off", () => {
  const question = { text: "Does insurance cover breakage?" };

  test("is in neither the turn nor the history", async () => {
    const shop = await openShop({
      script: [{ text: ["It covers up ", "to 5"], ending: "reset" }],
      knowledge: [insurance],
    });
    const turn = await shop.reply(question);
    expect([turn.text, turn.history.at(-1).content]).toEqual([insurance.text, insurance.text]);
    expect(shop.events).toContainEqual({ type: "text_withdrawn", length: expect.any(Number) });
  });

  test.each([
    ["It does. It covers up to 5", "It does."],
    ["It covers up to 5", insurance.text],
  ])("at the token limit keeps only whole sentences: %j", async (written, kept) => {
    const { toolbox } = await openShop();
    const model = {
      async *stream() {
        yield { type: "text", text: written };
        yield { type: "usage", usage: { inputTokens: 1, outputTokens: 9 }, truncated: true };
      },
    };
    expect((await createAssistant({ toolbox, model, knowledge: [insurance] }).reply(question)).text).toBe(kept);
  });
});
