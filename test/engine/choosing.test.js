import { describe, expect, test } from "vitest";
import { ask, bikeShop, call, read, text, visit, write } from "./business.js";

const repair = { repair_id: "REP-2041" };

describe("choosing a tool", () => {
  test.each([
    ["What's the status of repair REP-2041?", call("get_repair", repair)],
    ["rep-2041 still isn't ready", call("get_repair", repair)],
    ["I don't want to cancel, I just want to know when REP-2041 is ready", call("get_repair", repair)],
    ["Cancel REP-2041", call("cancel_repair", repair)],
    ["I can't pay for it so please cancel REP-2041", call("cancel_repair", repair)],
    ["Bitte REP-2041 stornieren", call("cancel_repair", repair)],
    ["Скасуйте REP-2041", call("cancel_repair", repair)],
    ["Do you sell mudguards?", call("search_parts", { query: "mudguards" })],
    ["How much is a saddle?", call("search_parts", { query: "saddle" })],
    ["Do you sell long sleeve jerseys?", call("search_parts", { query: "long sleeve jerseys" })],
    ["Do you sell a right hand mirror?", call("search_parts", { query: "right hand mirror" })],
    ["Is my repair ready?", ask("get_repair", "repair_id")],
    ["Book an appointment for tomorrow", ask("book_appointment", "time")],
  ])("%s", (message, expected) => {
    expect(visit()(message)).toMatchObject(expected);
  });

  test.each([
    "Please do not cancel REP-2041",
    "What happens if I cancel a repair?",
    "I might cancel REP-2041",
    "Thanks for finishing REP-2041 so fast",
    "REP-2041 came back today, it's lovely, thank you",
    "See you tomorrow at 3pm!",
    "Stop sending the newsletter to kim@example.com",
    "Can vouchers be used online?",
    "Who won the race yesterday?",
  ])("calls nothing for: %s", (message) => {
    expect(visit()(message).action).toBe("none");
  });

  test.each([
    ["Good morning!", "greeting"],
    ["Vielen Dank", "thanks"],
    ["ok, bye", "goodbye"],
    ["cool", "noted"],
    ["Oh, never mind.", "noted"],
    ["ok got it, that's great", "noted"],
    ["alles klar", "noted"],
    ["That is not ok", "problem"],
    ["is it good", "other"],
    ["When will it arrive?", "other"],
    ["Can I talk to a person about REP-2041?", "handoff"],
    ["Is there someone I can speak to?", "handoff"],
    ["Let me speak directly with your manager", "handoff"],
  ])("%s is %s", (message, intent) => {
    expect(visit()(message)).toMatchObject({ action: "none", intent });
  });

  test.each(["Do you have chat support on weekends?", "Is there a support chat?", "Does your staff speak German?"])(
    "%s asks for no person",
    (message) => {
      expect(visit()(message).intent).not.toBe("handoff");
    },
  );

  test("a code with one tool's prefix is not given to another", () => {
    const tools = bikeShop.filter(({ name }) => name !== "get_repair");
    expect(visit(tools)("Is REP-2041 finished?").action).toBe("none");
  });

  test("nothing is cancelled unless the visitor says so", () => {
    const tools = bikeShop.filter(({ name }) => name === "cancel_repair");
    expect(visit(tools)("About my repair REP-2041").action).toBe("none");
  });

  test.each([
    ["lock", "Unlock"],
    ["unlock", "Lock"],
  ])("a tool that can %s is not used for the opposite", (verb, opposite) => {
    const tools = [write(`${verb}_bike`, `${verb} a bike.`, { bike_id: text("The bike, like BK-100") })];
    expect(visit(tools)(`${opposite} bike BK-204`).action).toBe("none");
    expect(visit(tools)(`${verb} bike BK-204`).action).toBe("call");
  });

  test("a request to change something is no look-up", () => {
    const tools = [read("get_tariff", "Show a tariff's rates.", { tariff: text("Which", { enum: ["day", "green"] }) })];
    expect(visit(tools)("Switch me to the green tariff").action).toBe("none");
  });

  test("a request to look is no reason to report", () => {
    const tools = [write("report_fault", "Report a fault with a bike.", { bike_id: text("The bike, like BK-100") })];
    expect(visit(tools)("Show bike BK-204").action).toBe("none");
    expect(visit(tools)("Report a fault with BK-204")).toMatchObject(call("report_fault", { bike_id: "BK-204" }));
  });

  test("two equally good tools are both options, and neither is called", () => {
    const card = { card: text("The card number, like LC-1000") };
    const tools = [read("list_loans", "List a card's loans.", card), read("list_fines", "List a card's fines.", card)];
    expect(visit(tools)("Check LC-2041")).toMatchObject({
      action: "none",
      options: [{ tool: "list_loans" }, { tool: "list_fines" }],
    });
  });
});

describe("the fast path", () => {
  test.each([
    "What's the status of repair REP-2041?",
    "ETA on REP-2041?",
    "How much is left on voucher VCH-7710?",
    "Is REP-2041 ready?",
  ])("is taken for: %s", (message) => {
    expect(visit()(message)).toMatchObject({ action: "call", certain: true });
  });

  test.each([
    ["a write", "Cancel REP-2041"],
    ["a negation", "Not REP-2040, the status of REP-2041"],
    ["a competing value", "What's the status of REP-2041 or REP-2042?"],
    ["an unused number", "What was the status of REP-2041 12 days ago?"],
    ["an unused time", "Any free appointments tomorrow at 3pm?"],
    ["an ambiguous date", "Any free appointments on 03/04?"],
    ["a day that the call leaves out", "What was the status of REP-2041 yesterday?"],
    ["a change beside the question", "Is REP-2041 ready? Cancel it"],
    ["a verb that no tool knows", "Expedite REP-2041 please"],
    ["a second request", "What's the status of REP-2041 and expedite it"],
    ["a mere statement", "I lost voucher VCH-7710"],
    ["a message that was not read to its end", `What's the status of REP-2041? ${"please ".repeat(400)}`],
  ])("is not taken for %s", (_, message) => {
    expect(visit()(message).certain).not.toBe(true);
  });

  test.each(["Any free appointments tomorrow?", "Do you sell mudguards?", "Price of renting a tandem for 3 days"])(
    "is left to identifiers and enum members, though the read is clear: %s",
    (message) => {
      expect(visit()(message)).toMatchObject({ action: "call", clear: true, certain: false });
    },
  );

  test("is not taken when a parameter is named and gets no value", () => {
    const tools = [
      read("list_bikes", "List the bikes, by type.", { "type?": text("Which", { enum: ["city", "cargo"] }) }),
    ];
    expect(visit(tools)("List the bikes").certain).toBe(true);
    expect(visit(tools)("List the bikes of my type").certain).toBe(false);
  });
});
