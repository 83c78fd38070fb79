import { expect, test } from "vitest";
import { labelAtNumber, speakChoices } from "../../src/channels/voice/choices.js";
import { Keypad } from "../../src/channels/voice/keypad.js";
import { Speaker } from "../../src/channels/voice/speaker.js";
import { eventually, openShop } from "../conversations/shop.js";
import { ORDERS, offerNext, picksOn, UNKNOWN } from "../support/choices.js";
import { startTestServer } from "../support/server.js";
import { connectVoice, PUBLIC_URL } from "./voice-twilio.js";

const asChoices = (labels) => labels.map((label) => ({ label }));

async function onTheLine() {
  const server = await startTestServer("sqlite", { publicUrl: PUBLIC_URL });
  await openShop(server);
  const channel = await connectVoice(server);
  const call = await channel.ring();
  function offer(labels, lastWords) {
    offerNext(labels);
    call.say("Hello");
    return call.listen(lastWords);
  }
  /** Does something, and waits until its answer is stored. */
  async function answered(act) {
    const before = (await channel.conversations())[0].last_seq;
    act();
    await eventually(async () => expect((await channel.conversations())[0].last_seq).toBe(before + 2));
    return picksOn(server);
  }
  return { call, offer, answered, channel };
}

test("a few short choices are one sentence, saying one picks it, and no number does", async () => {
  const { call, offer, answered } = await onTheLine();
  const sizes = ["Small", "Medium", "Extra large"];
  expect(await offer(sizes, "large")).toContain("You can say: Small, Medium, or Extra large.");
  expect(await answered(() => call.say("two"))).toEqual([]);
  await offer(sizes, "large");
  expect(await answered(() => call.press("2#"))).toEqual([]);
  await offer(sizes, "large");
  expect(await answered(() => call.say("extra large."))).toEqual(["Extra large"]);
});

test("other choices have numbers, which pick when said or pressed, and only once", async () => {
  const { call, offer, answered } = await onTheLine();
  const spoken = await offer(ORDERS, "Seeds, 3.");
  expect(spoken).toContain(
    "For O R D, 4 8 2 1, Monstera in a terracotta pot, 12 March, say or press 1. For O R D, 7 7 3 3",
  );
  expect(await answered(() => call.say("Number two, please."))).toEqual([ORDERS[1]]);
  expect(await answered(() => call.say("one"))).toEqual([ORDERS[1]]);
  await offer(ORDERS, "Seeds, 3.");
  expect(await answered(() => call.press("3"))).toEqual([ORDERS[1], ORDERS[2]]);
  await offer(ORDERS, "Seeds, 3.");
  expect(await answered(() => call.press("1290#"))).toHaveLength(2);
});

test("a label with a long amount is picked by its number", async () => {
  const { call, offer, answered } = await onTheLine();
  await offer(["Olive tree for 1,250", "Seeds"], "Seeds, 2.");
  expect(await answered(() => call.say("one"))).toEqual(["Olive tree for 1,250"]);
});

test("while a code is awaited, a lone key can pick a choice, and a longer part of the code is dropped", () => {
  const typed = (keys, hasChoices) => {
    const keypad = new Keypad(() => {});
    return [...keys].flatMap((key) => keypad.press(key, true, hasChoices) ?? []);
  };
  expect([typed("2#", true), typed("2#", false), typed("24#", true), typed("246813", true)]).toEqual([
    ["2"],
    [],
    [],
    ["246813"],
  ]);
});

test("the offer of a person is only the question, and a yes takes it", async () => {
  const { call, channel } = await onTheLine();
  call.say(UNKNOWN);
  expect(await call.listen("a person?")).toMatch(/talk to a person\? $/);
  call.say("yes");
  await eventually(async () => expect(await channel.conversations()).toMatchObject([{ status: "waiting" }]));
});

test("choices that an interruption kept from being spoken have no numbers", () => {
  const speaker = new Speaker({ say() {} }, "en");
  speaker.draft({ type: "turn_started", turn_id: "t" });
  speaker.draft({ type: "text", text: "Which order?" });
  speaker.interrupt();
  speaker.message({ role: "assistant", turn_id: "t", text: "Which order?", choices: asChoices(ORDERS) });
  expect(speaker.numbered).toEqual([]);
});

test("choices that are numbers get no other numbers", () => {
  expect(speakChoices({ choices: asChoices(["2", "4", "6"]) }, "de")).toEqual({
    words: "Sie können sagen: 2, 4 oder 6.",
    numbered: [],
  });
});

test.each([
  ["en-US", "Two.", 2],
  ["en-US", "option 10", 10],
  ["en-US", "two ferns", undefined],
  ["en-US", "not two", undefined],
  ["en-US", "1.0", undefined],
  ["en-US", "11", undefined],
  ["en-US", "zero", undefined],
  ["de-DE", "Die Zwei, bitte", 2],
  ["fr-FR", "le trois s’il vous plaît", 3],
  ["es-ES", "el número dos", 2],
  ["pt-BR", "opção um", 1],
  ["uk-UA", "номер п'ять", 5],
  ["hi-IN", "नंबर दो।", 2],
])("in %s, “%s” is choice %s", (language, said, number) => {
  const labels = Array.from({ length: 10 }, (_, index) => `Item ${index + 1}`);
  expect(labelAtNumber(said, labels, language)).toBe(number && `Item ${number}`);
});
