import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitToShow, numberedList, pickedIn } from "../../src/assistant/choices.js";
import { MarkerFilter } from "../../src/assistant/model/markers.js";
import { LONGEST_LABEL, MOST_CHOICES } from "../../src/protocol/turn-event.js";
import { insurance, openShop, recall, recalling, track, tracking, yes } from "./shop.js";

const named = (...labels) => labels.map((label) => ({ label }));
const shown = (...labels) => fitToShow(named(...labels), "en").map(({ label }) => label);
const offered = (choices, numbered = true) => [{ role: "assistant", content: "Which?", choices, numbered }];
const offering = (...labels) => ({ text: `Which one? [CHOICES: ${labels.join(" | ")}]` });
const person = { label: "Talk to a person", person: true };

const anyLabel = fc.oneof(
  fc.string({ unit: "binary", maxLength: 90, size: "max" }),
  fc.stringMatching(/^[aA12 .#-]{0,4}$/),
  fc.constantFrom("Yes", "No", "a\nb", "[x](y)", person.label),
);
const anyChoices = fc.array(anyLabel, { maxLength: 14, size: "max" }).map((labels) => named(...labels));

describe("the choices that are shown", () => {
  test("are few, short, on one line each, and end with the person", () => {
    fc.assert(
      fc.property(anyChoices, fc.nat(14), (others, place) => {
        const choices = fitToShow(others.toSpliced(place, 0, person), "en");
        expect(choices.length).toBeLessThanOrEqual(MOST_CHOICES);
        expect(choices.at(-1)).toEqual(person);
        expect(numberedList(choices).split("\n")).toHaveLength(choices.length);
        for (const { label } of choices) expect(label.length <= LONGEST_LABEL && label.isWellFormed()).toBe(true);
        expect(fitToShow(choices, "en")).toEqual(choices);
      }),
    );
  });

  test("can each be picked by their label", () => {
    fc.assert(
      fc.property(anyChoices, fc.boolean(), (given, numbered) => {
        const choices = fitToShow(given, "en");
        for (const choice of choices) expect(pickedIn(offered(choices, numbered), ` ${choice.label}\r\n`)).toBe(choice);
      }),
    );
  });

  test("can be picked by their number only where numbers were shown", () => {
    const words = fc.uniqueArray(fc.stringMatching(/^x[a-z]{2,8}$/), { minLength: 1, maxLength: MOST_CHOICES });
    fc.assert(
      fc.property(words, fc.nat(12), (labels, number) => {
        const choices = named(...labels);
        expect(pickedIn(offered(choices), `${number}`)).toBe(choices[number - 1]);
        expect(pickedIn(offered(choices, false), `${number}`)).toBeUndefined();
      }),
    );
  });

  test("hold no yes, and no half of a yes or no", () => {
    expect(shown("Sure", "Rexona")).toEqual(["Rexona"]);
    expect(shown("Yes", "No")).toEqual([]);
    expect(shown("C", "C#", "c", "-5", "5", "…")).toEqual(["C", "C#", "-5", "5"]);
  });

  test.each([
    ["BLUE  mug!", "Blue mug"],
    ["2.", "C"],
    ["#3", "C#"],
    ["३", "C#"],
    ["1) blue mug", "Blue mug"],
    ["c#", "C#"],
    ["4", "4"],
    ["c!", undefined],
    ["-1", undefined],
    ["5.4", undefined],
    ["2 blue mugs", undefined],
    ["not the blue mug", undefined],
  ])("%j picks %j", (text, label) => {
    expect(pickedIn(offered(named("Blue mug", "C", "C#", "9", "4")), text)?.label).toBe(label);
  });

  test("stay open after a late result, and close with the next message", () => {
    const late = [...offered(named("Red")), { role: "assistant", content: "Your quote is ready.", unprompted: true }];
    expect(pickedIn(late, "red")).toEqual({ label: "Red" });
    const later = [...late, { role: "user", content: "Hello" }, { role: "assistant", content: "Hello!" }];
    expect(pickedIn(later, "red")).toBeUndefined();
  });
});

describe("the marker", () => {
  function filtered(pieces) {
    let passed = "";
    const filter = new MarkerFilter((text) => {
      passed += text;
    });
    for (const piece of pieces) filter.write(piece);
    const { choices } = filter.end();
    return [passed.replace(/\s+/g, " ").trim(), choices];
  }

  test.each([
    ["Which?\n[CHOICES: Red | Blue]\n", "Which?", ["Red", "Blue"]],
    ["Which? [choices:Red|| Mug [large] ] Tell me. [PERSON]", "Which? Tell me.", ["Red", "Mug [large]"]],
    ["Which? [CHOICES: Red] [CHOICES: Blue]", "Which?", ["Red", "Blue"]],
    ["Which? [CHOICES: Red | Blue | Gre", "Which?", ["Red", "Blue"]],
    [`Which? [CHOICES: ${"x".repeat(2000)}]`, "Which?", ["x".repeat(2000)]],
    ["Which? [CHOICES: Red | <data>Blue] more", "Which?", ["Red"]],
    ["Which? <data>[CHOICES: Red]", "Which?", []],
    ["See [Choices](https://example.com) [c", "See [Choices](https://example.com) [c", []],
  ])("in %#, is never passed on, wherever the stream is cut", (reply, text, choices) => {
    fc.assert(
      fc.property(fc.array(fc.nat(Math.min(reply.length, 70))), (cuts) => {
        const ends = [...cuts.sort((a, b) => a - b), reply.length];
        expect(filtered(ends.map((end, at) => reply.slice(ends[at - 1] ?? 0, end)))).toEqual([text, choices]);
      }),
    );
  });

  test("holds back none of the words before it", () => {
    const passed = [];
    const filter = new MarkerFilter((text) => passed.push(text));
    for (const piece of ["Which", " one?", " [CHO"]) filter.write(piece);
    expect(passed).toEqual(["Which", " one?", " "]);
  });
});

describe("a model's choices", () => {
  test.each([
    [false, "Which one?\n\n1. Letter\n2. Parcel", "2"],
    [true, "Which one?", "parcel"],
  ])("with drawsChoices: %s, are shown, picked and remembered", async (drawsChoices, text, pick) => {
    const shop = await openShop({ script: [offering("Letter", "Parcel"), { text: "A parcel it is." }] });
    const first = await shop.reply({ text: "What can I send?", drawsChoices });
    expect(first).toMatchObject({ text, choices: named("Letter", "Parcel") });
    expect(shop.events.at(-1)).toEqual({ type: "choices", choices: first.choices });
    expect(JSON.stringify(shop.events)).not.toContain("CHOICES");
    const { history } = await shop.reply({ text: pick, history: JSON.parse(JSON.stringify(first.history)) });
    expect(history[2]).toMatchObject({ role: "user", content: "Parcel", picked: true });
    expect(shop.prompts[1].messages.slice(-2).map(({ content }) => content)).toEqual([
      "Which one?\n[CHOICES: Letter | Parcel]",
      "Parcel",
    ]);
  });

  test.each([
    "PCL-9044",
    "Write to help@parcels.example",
    "https://parcels.example/pay",
    "I have cancelled your order",
    "Your order has been cancelled",
  ])("fail the reply check with %j, and are asked for again", async (label) => {
    const shop = await openShop({ script: [offering("Letter", label), offering("Letter", "Parcel")] });
    const turn = await shop.reply({ text: "Please cancel my order" });
    expect(turn.choices).toEqual(named("Letter", "Parcel"));
    expect(JSON.stringify([shop.events, turn.history])).not.toContain(label);
    expect(shop.prompts[1].messages.at(-2).content).toContain(label);
  });

  test.each([
    ["Cancel my order", "Recall the parcel", "Change the address", "Refund to my card"],
    ["Ordered by mistake", "No longer needed", "Arrived damaged", "Never received", "Already paid"],
    ["Booked online", "Cancelled orders", "Returned parcels", "I changed my mind", "I ordered the wrong size"],
    ["10:00", "10:30", "11:00", "2031-03-04", "100", "200", "500"],
  ])("pass it when they are ordinary options, like %j", async (...labels) => {
    const shop = await openShop({ script: [offering(...labels)] });
    for (const text of ["I want to cancel my order", "Hello, I have a question"])
      expect((await shop.reply({ text })).choices).toEqual(named(...labels));
  });

  test("are neither cached, nor is the answer to a pick", async () => {
    const answer = { text: insurance.text };
    const shop = await openShop({ knowledge: [insurance], script: [offering("Insurance"), answer] });
    const { history } = await shop.reply({ text: "Insurance" });
    await shop.reply({ text: "Insurance", history });
    const deciders = async () => (await shop.reply({ text: "Insurance" })).trace.steps.map(({ by }) => by);
    expect([await deciders(), await deciders()]).toEqual([["model"], ["cache"]]);
  });
});

describe("a picked label", () => {
  const redirect = {
    ...recall,
    name: "redirect_parcel",
    description: "Redirect a parcel.",
    parameters: [
      ...recall.parameters,
      { name: "reason", enum: ["wrong_address", "not_at_home"] },
      { name: "floor", type: "integer", enum: [1, 2, 3] },
      { name: "tip", type: "number", maximum: 50 },
      { name: "street", description: "The new street address" },
      { name: "notify", format: "email", allow_other_contact: true },
      { name: "photo_url" },
    ],
  };
  const listed = {
    role: "tool",
    content: '[{"id":"PCL-7001","to":"4 Mill Lane"}]',
    call: { id: "a", ...tracking("") },
  };

  /** The turn in which the visitor sends `label`, and the model then makes `call`. With `isOffered: false` they typed it. */
  async function pick(label, call, { isOffered = true, tools = [track, redirect] } = {}) {
    const shop = await openShop({ tools, script: [call, { text: "Please tell me more." }] });
    const history = [
      { role: "user", content: "Redirect my parcel" },
      listed,
      ...offered(isOffered ? named(label) : [], false),
    ];
    return { shop, turn: await shop.reply({ text: label, history }) };
  }
  const redirecting = (more) => ({ tool: "redirect_parcel", arguments: { parcel_id: "PCL-7001", ...more } });
  const gateOf = ({ trace }) => trace.steps.find(({ tool }) => tool === "redirect_parcel");

  test.each([
    ["PCL-7001", {}, "parcel_id", "tool"],
    ["To 4 Mill Lane", { street: "4 Mill Lane" }, "street", "tool"],
    ["Not at home", { reason: "not_at_home" }, "reason", "user"],
    ["2", { floor: 2 }, "floor", "user"],
  ])("%j goes to the approval with no note", async (label, args, name, from) => {
    const { turn } = await pick(label, redirecting(args));
    expect(turn.confirmation.arguments).toMatchObject(args);
    expect(gateOf(turn).unsourced ?? []).toEqual([]);
    expect(gateOf(turn).sources[name]).toBe(from);
  });

  test.each([
    ["PCL-9044", { parcel_id: "PCL-9044" }],
    ["9 Harbour Road", { street: "9 Harbour Road" }],
    ["eve@other.example", { notify: "eve@other.example" }],
    ["https://other.example/a.png", { photo_url: "https://other.example/a.png" }],
  ])("%j is no source, though it is when typed", async (label, args) => {
    expect(gateOf((await pick(label, redirecting(args))).turn).ungrounded).toEqual(Object.keys(args));
    expect((await pick(label, redirecting(args), { isOffered: false })).turn.confirmation.arguments).toMatchObject(
      args,
    );
  });

  test("leaves an amount that the model made up marked", async () => {
    expect(gateOf((await pick("€35", redirecting({ tip: 35 }))).turn).unsourced).toEqual(["tip"]);
  });

  test("is no source for a reply", async () => {
    const { turn } = await pick("PCL-9044", { text: "Your parcel is PCL-9044." });
    expect(turn.text).toBe("Please tell me more.");
  });

  test.each([
    ["Tomorrow", { name: "day", format: "date" }, "2031-03-04"],
    ["Padded envelopes", { name: "kind" }, "padded envelopes"],
    ["20", { name: "count", type: "integer" }, 20],
  ])("%j can be looked up", async (label, parameter, value) => {
    const tools = [{ ...track, url: "API/stock", parameters: [{ ...parameter, required: true }] }];
    const call = { tool: track.name, arguments: { [parameter.name]: value } };
    const shop = await openShop({ tools, script: [call, { text: "Here you are." }] });
    const history = [{ role: "user", content: "What is there?" }, ...offered(named(label), false)];
    const { calls } = await shop.reply({ text: label, history, context: { now: new Date("2031-03-03T09:00:00Z") } });
    expect(calls).toMatchObject([call]);
  });

  test("gets an approval even for a write with confirm: false", async () => {
    const { shop, turn } = await pick("Recall PCL-7001", recalling("PCL-7001"), {
      tools: [{ ...recall, confirm: false }],
    });
    expect(shop.writes()).toEqual([]);
    await shop.reply({ confirm: yes(turn), history: turn.history });
    expect(shop.writes()).toHaveLength(1);
  });

  test("approves nothing when it is pressed late, and the visitor can still say yes or no", async () => {
    const label = "Yes, recall it";
    const shop = await openShop();
    const earlier = [{ role: "user", content: "Help" }, ...offered(named(label, "No"))];
    const ask = () => shop.reply({ text: "Recall parcel PCL-7001", history: earlier });
    await shop.reply({ text: label, history: (await ask()).history });
    const declined = await shop.reply({ text: "No", history: (await ask()).history });
    expect([shop.writes(), declined.confirmation]).toEqual([[], undefined]);
    await shop.reply({ text: "yes", history: (await ask()).history });
    expect(shop.writes()).toHaveLength(1);
  });

  test("hands over when it is the person", async () => {
    const shop = await openShop();
    const { choices, offer, history } = await shop.reply({ text: "Who won the cup final?" });
    expect([choices, offer]).toEqual([named(person.label), "person"]);
    expect((await shop.reply({ text: "1", history })).handoff).toBeTruthy();
  });
});
