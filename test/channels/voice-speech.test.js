import fc from "fast-check";
import { expect, test } from "vitest";
import { withAddress, withDigits } from "../../src/channels/voice/dictation.js";
import { Playback } from "../../src/channels/voice/playback.js";
import { sayable, spellAddress } from "../../src/channels/voice/sayable.js";
import { Speaker } from "../../src/channels/voice/speaker.js";

function speaker() {
  const frames = [];
  const playback = new Playback((frame) => frames.push(frame), Date.now);
  const voice = new Speaker(playback, "en-US");
  voice.draft({ type: "turn_started", turn_id: "t" });
  return {
    voice,
    said: () =>
      frames
        .map(({ token }) => token)
        .join("")
        .trim(),
  };
}

test.each([
  ["# Hours\n- **Mon**: closed\n- *Tue*: `open` 🙂", "Hours. Mon: closed. Tue: open."],
  ["| Plan | Price |\n|---|---|\n| Pro | $20 |", "Plan, Price. Pro, $20."],
  ["See [returns](https://shop.example/r) or https://www.shop.example/a?b=1.", "See returns or shop dot example."],
  ["Write to ann.lee@example.com", "Write to ann dot lee at example dot com."],
  ["ORD-4821, #1042 and 1Z999AA1", "O R D, 4 8 2 1, 1 0 4 2 and 1, Z, 9 9 9, A A, 1."],
  ["Reference 20394857.", "Reference 2 0 3 9, 4 8 5 7."],
  ["Call +1 415 555 0100", "Call + 1, 4 1 5, 5 5 5, 0 1 0 0."],
  ["Due 2027-03-05.", "Due March 5, 2027."],
  ["At 2027-03-05T14:30:00+01:00", "At March 5, 2027 at 2:30 PM UTC+1."],
  ["At 2027-03-05T14:30:00.000Z", "At March 5, 2027 at 2:30 PM UTC."],
  ['<break time="9s"/>Hi', 'break time="9s"/ Hi.'],
])("%j is said as %j", (written, spoken) => {
  expect(sayable(written, "en-US")).toBe(spoken);
});

test.each([
  "The 3rd one, at 10am, has 250GB and a 6-digit code.",
  "It costs $1250000, or 1,250,000.50, in 2027.",
  "We are open 9-17, and 2027-13-45 is no date.",
  "Minus: -5 and 1250000 €.",
])("%j is said as it is", (text) => {
  expect(sayable(text, "en-US")).toBe(text);
});

test("dates and addresses are said in the call's language", () => {
  expect(sayable("Am 2027-03-05 an a@b.de", "de-DE")).toBe("Am 5. März 2027 an a at b Punkt de.");
});

test("no text leaves marks, a URL or SSML", () => {
  const piece = fc.constantFrom(
    "**",
    "_",
    "`",
    "[a]",
    "(https://x.example/p)",
    " http://y.example/q ",
    "<s>",
    "\n",
    "|",
    "- ",
  );
  const text = fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))).map((pieces) => pieces.join(""));
  const isClean = (written) => void expect(sayable(written, "en-US")).not.toMatch(/[*`<>[\]|\n]|https?:\/\/\w/);
  fc.assert(fc.property(text, isClean), { seed: 1 });
});

test("a reply sounds the same however it is cut into pieces", () => {
  const text =
    "Sure. **It ships. Soon** on 2027-03-05! See [the page. Now](https://x.example/a.b).\n\n1. ORD-4821\n2. $4.50";
  const soundsWhole = (cuts) => {
    const { voice, said } = speaker();
    for (const [index, from] of [0, ...cuts].entries())
      voice.draft({ type: "text", text: text.slice(from, cuts[index]) });
    voice.message({ text, turn_id: "t" });
    expect(said()).toBe(sayable(text, "en-US"));
  };
  const cuts = fc.array(fc.nat(text.length)).map((places) => places.sort((a, b) => a - b));
  fc.assert(fc.property(cuts, soundsWhole), { seed: 1 });
});

test("an interrupted reply is dropped, except for what came of a call", () => {
  const { voice, said } = speaker();
  voice.draft({ type: "text", text: "First. Second" });
  voice.interrupt();
  voice.draft({ type: "text", text: ". Third. " });
  voice.draft({ type: "call_started" });
  voice.draft({ type: "text", text: "Done." });
  voice.message({ text: "First. Second. Third. Done.", turn_id: "t" });
  expect(said()).toBe("First. Done.");
});

test.each([
  ["It is one, two, three oh five six.", "en-US", "It is 123056."],
  ["eins zwo drei vier fünf sechs", "de-DE", "123456"],
  ["один два три чотири п’ять шість", "uk-UA", "123456"],
  ["order double seven double three", "en-US", "order 7733"],
  ["Double oh seven treble five", "en-GB", "007555"],
  ["ord double 7, double 3.", "en-US", "ord 7 7, 3 3."],
  ["seventy seven double three five", "en-US", "seventy seven three three five"],
  ["Oh, seven seven three three", "en-US", "Oh, 7733"],
  ["डबल सात डबल तीन", "hi-IN", "7733"],
  ["Is 7,733 or ORD-1,204,567 the $1,250 one?", "en-US", "Is 7733 or ORD-1204567 the $1250 one?"],
  ["Bestellung 7.733 für 7,50", "de-DE", "Bestellung 7733 für 7,50"],
])("digits in %j are written as digits", (text, language, written) => {
  expect(withDigits(text, language)).toBe(written);
});

test.each([
  "I want one or two, someone three",
  "I was charged double two days ago",
  "A double room at ten thirty on March five twenty twenty seven",
  "It weighs 1.000 kg, cost 1,250.50 and is items 1, 2, 3, 4",
])("%j has no dictated digits", (text) => {
  expect(withDigits(text, "en-US")).toBe(text);
});

test("any number survives being said with doubles and triples", () => {
  const names = "zero one two three four five six seven eight nine".split(" ");
  const survives = (number) => {
    const said = number
      .match(/(\d)\1{0,2}/g)
      .map((run) => `${["", "double ", "triple "][run.length - 1]}${names[run[0]]}`);
    expect(withDigits(`It is ${said.join(" ")}.`, "en-US")).toBe(`It is ${number}.`);
  };
  fc.assert(fc.property(fc.stringMatching(/^[0137]{4,10}$/), survives), { seed: 1 });
});

const isAnswer = (word) => /^(?:yes|okay|nein)$/i.test(word);

test.each([
  ["ann underscore lee at example dot co dot u k", "en-US", "ann_lee@example.co.uk"],
  ["ada lovelace at example dot com", "en-US", "adalovelace@example.com"],
  ["My email is Ada Lovelace at example.com.", "en-US", "My email is AdaLovelace@example.com."],
  ["okay ada lovelace@example.com thanks", "en-US", "okay adalovelace@example.com thanks"],
  ["Sure, A. D. A. nine nine at g mail dot com", "en-US", "Sure, ADA99@gmail.com"],
  ["it's A-D-A dash k at fern and moss dot com", "en-US", "it's ADA-k@fernandmoss.com"],
  ["a double n at example dot com", "en-US", "ann@example.com"],
  ["Reach me at will dot lee at example dot com", "en-US", "Reach me at will.lee@example.com"],
  ["Reach me at j.r@example.com", "en-US", "Reach me at j.r@example.com"],
  ["es ana guion bajo ruiz arroba ejemplo punto es", "es-ES", "es ana_ruiz@ejemplo.es"],
  ["nein max mustermann ät beispiel Punkt de", "de-DE", "nein maxmustermann@beispiel.de"],
  ["I am not at home", "en-US", "I am not at home"],
])("%j is written as an address only if it is one", (text, language, written) => {
  expect(withAddress(text, language, isAnswer)).toBe(written);
});

test("an address that we spell out is understood when it is said back", () => {
  const name = fc.stringMatching(/^[a-z][a-z\d]{0,6}(?:[._-][a-z\d]{1,6}){0,2}$/);
  const survives = (local) => {
    const address = `${local}@example.com`;
    expect(withAddress(spellAddress(address, "en-US"), "en-US", isAnswer).toLowerCase()).toBe(address);
  };
  fc.assert(fc.property(name, survives), { seed: 1 });
});
