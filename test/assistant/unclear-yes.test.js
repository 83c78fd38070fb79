import { describe, expect, test } from "vitest";
import { calling, cancel, openGarage, wash } from "./garage.js";

const HINT = "Please answer with only yes or no.";
const taking = (name, properties) => ({
  ...wash,
  name,
  parameters: { type: "object", properties, required: Object.keys(properties) },
});
const text = { type: "string" };
const REQUESTS = {
  cancel: [cancel, { plate: "KL-4410" }],
  list: [taking("cancel_repairs", { plates: { type: "array", items: text } }), { plates: ["KL-4410", "KL-4411"] }],
  note: [taking("leave_note", { note: text }), { note: "Please wait, do not start before tomorrow" }],
  numbers: [taking("order_tyres", { count: { type: "integer" }, size: { type: "integer" } }), { count: 4, size: 17 }],
  amount: [taking("pay_deposit", { amount: { type: "number" } }), { amount: 120.5 }],
  address: [taking("change_address", { street: text }), { street: "Mill Lane 3" }],
  route: [taking("tow_car", { origin: text, destination: text }), { origin: "Leeds", destination: "York" }],
  undo: [taking("withdraw_cancel_request", { plate: text }), { plate: "KL-4410" }],
  part: [taking("cancel_repair_item", { item: text }), { item: "wipers" }],
};

async function answer(request, words, language = "en") {
  const [tool, args] = REQUESTS[request];
  const garage = await openGarage({ tools: [tool], script: [calling(tool, args), { text: "I see." }] });
  const asked = await garage.say(`For me: ${Object.values(args).flat().join(" and ")}`);
  expect(asked.confirmation.arguments).toEqual(args);
  return { ...garage, turn: await garage.say(words, { language }) };
}

describe("an open approval", () => {
  test.each([
    ["list", "yes, just KL-4410"],
    ["list", "Yes, cancel KL-4411"],
    ["note", "ok wait"],
    ["note", "ok, tomorrow"],
    ["numbers", "yes, 17"],
    ["amount", "ok 120"],
    ["address", "correct it please"],
    ["address", "Please correct my address"],
    ["address", "yes, Mill Lane"],
    ["address", "passt das", "de"],
    ["route", "yes, York - Leeds"],
    ["undo", "ok, cancel it"],
    ["part", "yes, and cancel the repair"],
    ["cancel", "yes and"],
  ])("for a %s is not approved by %j", async (...given) => {
    expect((await answer(...given)).writes()).toEqual([]);
  });

  test.each([
    ["cancel", "Yes, please proceed with the cancellation."],
    ["cancel", "Go ahead and cancel the repair"],
    ["cancel", "Yes, I'm sure"],
    ["cancel", "Yes, I want to cancel it"],
    ["cancel", "Alright, let's do it"],
    ["cancel", "Yes, that is correct, and thank you"],
    ["cancel", "Ja, das stimmt", "de"],
    ["cancel", "Sí, está bien", "es"],
    ["cancel", "Oui, tout à fait", "fr"],
    ["cancel", "Sim, tenho certeza", "pt"],
    ["cancel", "Так, все вірно", "uk"],
    ["cancel", "हाँ, सही है", "hi"],
    ["address", "Correct"],
    ["address", "yes, Mill Lane 3"],
    ["amount", "yes, pay the 120.5"],
  ])("for a %s is approved by %j", async (...given) => {
    expect((await answer(...given)).writes()).toHaveLength(1);
  });

  test.each(["cancel it please", "Yes, as soon as you can"])(
    "is shown again after %j, with how to answer",
    async (words) => {
      const { turn, say, writes } = await answer("cancel", words);
      expect([turn.text.endsWith(HINT), writes()]).toEqual([true, []]);
      await say("yes");
      expect(writes()).toHaveLength(1);
    },
  );

  test("is not shown again below the model's question about a change to it", async () => {
    const garage = await openGarage({ script: [calling(wash), { text: "Which plate has the other car?" }] });
    await garage.say("Wash KL-4410");
    const { text: reply } = await garage.say("yes, but for my other car");
    expect(reply).toBe("This has not been done: Order wash.\n\nWhich plate has the other car?");
  });

  test("is declined by a bare 'cancel'", async () => {
    expect((await answer("cancel", "Cancel")).turn.text).toBe("All right, I won't do that.");
  });
});
