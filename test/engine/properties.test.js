import fc from "fast-check";
import { expect, test } from "vitest";
import { checkGrounding } from "../../src/assistant/index.js";
import { createEngine } from "../../src/engine/index.js";
import "../support/seed.js";
import { bikeShop, now, visit } from "./business.js";

const PIECES = `status of repair|cancel|book an appointment|free appointments|do you sell|price of renting|voucher|
subscribe to the newsletter|REP-2041|rep-77|VCH-7710|2041|kim@example.com|tomorrow|on Friday|03/04|March 9|at 3pm|14:30|
tandem|cargo|for two weeks|3 days|five|bells|not|don't|and|it|yes|please|instead|thanks|?|,|.|stornieren|скасуйте|कल`;
const piece = fc.constantFrom(...PIECES.split(/\|\s*/));
const sentence = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(" "));
const conversation = (message) => fc.array(message, { minLength: 1, maxLength: 4 });
const toolOf = (proposal) => bikeShop.find(({ name }) => name === proposal.tool);

test("every value that it proposes passes the grounding check", () => {
  let checked = 0;
  const property = fc.property(conversation(sentence), (said) => {
    const say = visit();
    const messages = [];
    for (const content of said) {
      const proposal = say(content);
      messages.push({ role: "user", content });
      if (proposal.action !== "call") continue;
      checked++;
      expect(checkGrounding(toolOf(proposal).parameters, proposal.arguments, { messages, now }).ungrounded).toEqual([]);
    }
  });
  fc.assert(property, { numRuns: 150 });
  expect(checked).toBeGreaterThan(20);
});

test("whatever is said, a call has its required arguments and no others, and only a read is certain", () => {
  const noise = fc.array(fc.oneof(piece, fc.string({ unit: "binary" }), fc.constantFrom("__proto__", "constructor")));
  const property = fc.property(conversation(noise.map((parts) => parts.join(" "))), (said) => {
    const say = visit();
    for (const proposal of said.map((message) => say(message)).filter(({ action }) => action === "call")) {
      const { parameters, effect } = toolOf(proposal);
      expect(Object.keys(proposal.arguments)).toEqual(parameters.required);
      if (proposal.certain) expect(effect).toBe("read");
    }
  });
  fc.assert(property, { numRuns: 200 });
});

test("a refused action is never proposed, whatever came before", () => {
  const refusal = fc.constantFrom(
    "Don't cancel REP-2041",
    "Please do not cancel it",
    "REP-2041 bitte nicht stornieren",
  );
  fc.assert(
    fc.property(conversation(sentence), refusal, (said, message) => {
      const say = visit();
      for (const earlier of said) say(earlier);
      expect(say(message)).not.toMatchObject({ action: "call", tool: "cancel_repair" });
    }),
  );
});

test("the order of the tools does not change a certain call", () => {
  const shuffled = fc.shuffledSubarray(bikeShop, { minLength: bikeShop.length });
  fc.assert(
    fc.property(sentence, shuffled, (message, tools) => {
      const proposal = visit()(message);
      if (proposal.certain) expect(visit(tools)(message)).toEqual(proposal);
    }),
    { numRuns: 200 },
  );
});

test("only the start of a long message is read, and it asks for no write", () => {
  const padding = "well ".repeat(3000);
  expect(visit()(`${padding} status of REP-2041?`).action).toBe("none");
  expect(visit()(`Cancel REP-2041 ${padding} no, keep it`).action).toBe("none");
});

test("only the end of a long conversation is read", () => {
  const read = new Set();
  const messages = Array.from({ length: 1000 }, (_, at) => ({
    role: at % 2 ? "assistant" : "user",
    get content() {
      read.add(at);
      return `Status of REP-${1000 + at}?`;
    },
  }));
  const engine = createEngine({ tools: bikeShop });
  const proposal = engine.propose({ text: "Cancel it", history: messages, candidates: bikeShop, now });
  expect(proposal.arguments).toEqual({ repair_id: "REP-1998" });
  expect(read.size).toBeLessThan(20);
});
