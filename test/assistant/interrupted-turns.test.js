import { describe, expect, test } from "vitest";
import { calling, cancel, invoices, openGarage, status, wash } from "./garage.js";
import { ada, yes } from "./shop.js";

/** A model that plays one list of events for each request. */
function playing(...requests) {
  const prompts = [];
  return {
    prompts,
    async *stream(prompt) {
      for (const event of requests[prompts.push(prompt) - 1] ?? []) {
        if (typeof event === "function") await event();
        else if (typeof event === "string") yield { type: "text", text: event };
        else if (event.tool) yield { ...event, type: "call", id: "c", arguments: JSON.stringify(event.arguments) };
        else yield event;
      }
    },
  };
}
const spent = (outputTokens, truncated) => ({ type: "usage", usage: { inputTokens: 1, outputTokens }, truncated });

describe("an unfinished reply", () => {
  test("is withdrawn when the caller aborts after a write", async () => {
    const stop = new AbortController();
    const model = playing([calling(cancel)], ["You get your deposit back within 4 ", () => stop.abort()]);
    const garage = await openGarage({ model });
    const asked = await garage.say("Cancel the repair of KL-4410");
    const turn = await garage.say({ confirm: yes(asked), signal: stop.signal });
    expect([turn.text, turn.history.at(-1).content]).toEqual(["Done: Cancel repair.", "Done: Cancel repair."]);
  });

  test.each([
    ["We open at nine. A wash costs 4.", "We open at nine."],
    ["Do this:\n1. Park the car.\n2. Leave the", "Do this:\n1. Park the car."],
  ])("is not kept up to the point in a number: %j", async (written, kept) => {
    const garage = await openGarage({ model: playing([written, spent(9, true)]) });
    expect((await garage.say("How does it work here?")).text).toBe(kept);
  });

  test("is replaced by code's words, also after a lead-in", async () => {
    const model = playing(["Let me look.", calling(status)], ["Your car is now", spent(9, true)]);
    const garage = await openGarage({ model, fastPath: false });
    expect((await garage.say("How is KL-4410 doing?")).text).toBe("Let me look.\n\n- Status: On the ramp");
  });
});

test("calls and a withdrawn reply leave the reply its output tokens", async () => {
  const model = playing(
    [calling(status), spent(700)],
    ["Write to nobody@garage.example today.", spent(700)],
    ["It is on the ramp."],
  );
  const garage = await openGarage({ model, fastPath: false });
  expect((await garage.say("How is KL-4410 doing?")).text).toBe("It is on the ramp.");
  expect(model.prompts.map(({ maxOutputTokens }) => maxOutputTokens)).toEqual([1024, 1024, 1024]);
});

test("an approved write is not put to the visitor again when the model repeats it", async () => {
  const garage = await openGarage({ script: [calling(wash), calling(wash), { text: "See you then." }] });
  const turn = await garage.say({ confirm: yes(await garage.say("A wash for KL-4410 please")) });
  expect([turn.text, turn.confirmation]).toEqual(["Done: Order wash.\n\nSee you then.", undefined]);
});

describe("a call that was put off", () => {
  test("is said to be undone when the round before it ends the turn", async () => {
    const garage = await openGarage({
      tools: [status, { ...cancel, confirm: false }, wash],
      script: [{ calls: [calling(cancel), calling(wash)] }],
      answer: () => ({ status: 500, json: {} }),
    });
    const { text } = await garage.say("Cancel the repair of KL-4410 and wash it");
    expect(text).toMatch(/can't tell whether.*Not done yet: Order wash\./s);
  });
});

describe("after a write that the API refused", () => {
  async function refused(...later) {
    const answer = ({ url }) =>
      url.includes("cancel") ? { status: 409, json: { error: "Work has begun" } } : { json: {} };
    const garage = await openGarage({ script: [calling(cancel), ...later], answer });
    return garage.say({ confirm: yes(await garage.say("Cancel the repair of KL-4410, and wash it")) });
  }
  const LINE = "That failed and was not done: Cancel repair. The reason given: Work has begun";

  test("the model goes on with the visitor's other request", async () => {
    const { text, confirmation } = await refused(calling(wash));
    expect([text.startsWith(LINE), confirmation.tool]).toEqual([true, wash.name]);
  });

  test("the model can offer another way, but not send it again", async () => {
    const { text } = await refused(calling(cancel), { text: "Shall I ask the mechanic to stop?" });
    expect(text).toBe(`${LINE}\n\nShall I ask the mechanic to stop?`);
  });

  test.each(["Done!", "All set.", "Your repair is cancelled.", "I've called off the repair.", "That went through."])(
    "the model cannot say %j",
    async (text) => expect((await refused({ text })).text).toBe(LINE),
  );
});

test("what the gate tells the model is not marked as data, which it must not obey", async () => {
  const calls = [calling(status), calling(wash), { tool: "functions.get status" }];
  const garage = await openGarage({ script: [{ calls }, { text: "On the ramp." }], fastPath: false });
  await garage.say("How is KL-4410? Wash it too");
  const [asked, ...answers] = garage.prompts[1].messages.slice(-4);
  expect(answers.map(({ content }) => /^<(\w+)>/.exec(content)[1])).toEqual(["data", "context", "context"]);
  expect(asked.tool_calls[2].function.name).toBe("functions_get_status");
});

test("results without a card say which call they belong to", async () => {
  const calls = [calling(status), calling(status, { plate: "KL-4411" })];
  const garage = await openGarage({ script: [{ calls }, { status: 400 }], fastPath: false });
  const { text } = await garage.say("KL-4410 and KL-4411");
  expect(text).toBe("KL-4410:\n- Status: On the ramp\n\nKL-4411:\n- Status: On the ramp");
});

test("a fast lookup that the gate stops goes to the model", async () => {
  const parameters = [{ ...status.parameters[0], maxLength: 7 }];
  const garage = await openGarage({
    tools: [{ ...status, parameters }],
    script: [{ text: "That plate is too long." }],
  });
  expect((await garage.say("Show the status of repair KL-441000")).text).toBe("That plate is too long.");
});

describe("a weak model", () => {
  const many = Array.from({ length: 14 }, (_, n) => ({ ...status, name: `part_${n}`, description: `Part ${n}.` }));

  test.each(["[TOOLS]", "[tools: wash]", "Sorry, I have no tool for that. [TOOLS: order a wash]"])(
    "that asks for tools as %j shows the visitor none of it",
    async (text) => {
      const garage = await openGarage({
        tools: [...many, wash],
        script: [{ text: [...text] }, { text: "Which car?" }],
      });
      expect((await garage.say("It is so dirty")).text).toBe("Which car?");
    },
  );

  test("that copies its notes shows the visitor none of them", async () => {
    const garage = await openGarage({ script: [{ text: "Hello! <context>It is Monday.</context>" }] });
    expect((await garage.say("Good morning to you")).text.trim()).toBe("Hello!");
  });
});

describe("a model", () => {
  test.each([
    ["on another screen", { scope: "screen", screens: ["account"] }, { screen: "home" }],
    ["on another channel", { channels: ["website"] }, { channel: "email" }],
  ])("sees no verified-only result after a sign-out %s", async (_, limits, context) => {
    const script = [calling(invoices, {}), { text: "One is open." }, { text: "Hello." }];
    const garage = await openGarage({ tools: [{ ...invoices, ...limits }, wash], script, fastPath: false });
    await garage.say("My invoices?", { visitor: ada, screen: "account" });
    await garage.say("What did you find?", context);
    expect(JSON.stringify(garage.prompts[1])).toContain("On the ramp");
    expect(JSON.stringify(garage.prompts[2])).not.toMatch(/On the ramp|list_invoices/);
  });

  test("gets messages whose speakers take turns", async () => {
    const garage = await openGarage({ script: [{ text: "Hello." }] });
    const result = { role: "tool", content: "{}", call: { id: "late", ...calling(status) } };
    const said = (role) => ({ role, content: `Words of the ${role}.` });
    for (const entry of [said("user"), said("user"), said("assistant"), said("assistant"), result, said("assistant")])
      garage.append(entry);
    await garage.say("And what comes next?");
    const { messages } = garage.prompts[0];
    expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "assistant", "user"]);
    expect(JSON.stringify(messages).match(/Words of/g)).toHaveLength(5);
  });
});

test("an answer to an anonymous visitor is not served to a verified one, whom the model knows", async () => {
  const mail = { ...status, name: "find_booking", parameters: [{ name: "email", required: true }] };
  const script = [{ text: "Tell me your email address." }, { text: "One moment, Ada." }];
  const garage = await openGarage({ tools: [mail], script });
  await garage.reply({ text: "Hello, I need some help" });
  const turn = await garage.reply({ text: "Hello, I need some help", context: { visitor: ada } });
  expect(turn.text).toBe("One moment, Ada.");
});
