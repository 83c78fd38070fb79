import { describe, expect, test } from "vitest";
import { ask, bikeShop, call, visit } from "./business.js";

const repair = { repair_id: "REP-2041" };

function last(...messages) {
  const say = visit();
  return messages.map((message) => say(message)).at(-1);
}

describe("an answer", () => {
  test.each(["REP-2041", "it's 2041"])("%s is certain, though two tools take it", (answer) => {
    expect(last("Is my repair ready?", answer)).toMatchObject({ ...call("get_repair", repair), certain: true });
  });

  test("is certain in a caller's own history too", () => {
    const messages = [
      { role: "user", content: "Is my repair ready?" },
      { role: "assistant", content: "What is the repair number?" },
    ];
    expect(visit(bikeShop, { history: messages })("REP-2041")).toMatchObject({
      ...call("get_repair", repair),
      certain: true,
    });
  });

  test("goes to the write that asked, and is not certain", () => {
    expect(last("Cancel my repair", "REP-2041")).toMatchObject({ ...call("cancel_repair", repair), certain: false });
  });

  test("that says more is not certain", () => {
    expect(last("Is my repair ready?", "REP-2041, the blue tandem").certain).toBe(false);
  });

  test("may come a value at a time", () => {
    expect(last("Book an appointment", "Friday", "3pm")).toMatchObject(
      call("book_appointment", { date: "2031-03-07", time: "15:00" }),
    );
  });

  test("that fits no parameter is asked for again, and nothing is lost", () => {
    expect(last("Book an appointment on Friday", "99")).toMatchObject({
      ...ask("book_appointment", "time"),
      arguments: { date: "2031-03-07" },
    });
  });

  test("is not made of a new request, or of giving up", () => {
    expect(last("Cancel my repair", "What's the status of REP-2041?")).toMatchObject(call("get_repair", repair));
    expect(last("Cancel my repair", "never mind").action).toBe("none");
  });
});

describe("after a search", () => {
  test.each(["and tyres?", "what about tyres", "tyres"])("%s searches again", (message) => {
    expect(last("Do you sell bells?", message)).toMatchObject(call("search_parts", { query: "tyres" }));
  });

  test.each([
    ["Where is my repair?", ask("get_repair", "repair_id")],
    ["How much is on my voucher?", ask("get_voucher_balance", "code")],
    ["wow, expensive", { action: "none" }],
    ["Where are you based?", { action: "none" }],
    ["2041", { action: "none" }],
  ])("%s is no search", (message, expected) => {
    expect(last("Do you sell bells?", message)).toMatchObject(expected);
  });
});

describe("earlier values", () => {
  test("a look-up is repeated with a new value", () => {
    expect(last("Status of REP-2040?", "and REP-2041?")).toMatchObject(call("get_repair", repair));
    expect(last("Price of renting a tandem for 3 days", "make it 5")).toMatchObject(
      call("get_rental_price", { model: "tandem", days: 5 }),
    );
  });

  test("a write is not", () => {
    expect(last("Cancel REP-2040", "REP-2041")).not.toMatchObject({ action: "call", tool: "cancel_repair" });
  });

  test("'it' is the repair just discussed, and 'my other one' is not", () => {
    expect(last("Status of REP-2041?", "Please cancel it")).toMatchObject(call("cancel_repair", repair));
    expect(last("Status of REP-2041?", "Cancel my other repair")).toMatchObject(ask("cancel_repair", "repair_id"));
  });

  test("a result gives an identifier only when it holds one, or the visitor says which", () => {
    const cancel = (ids, message) => {
      const say = visit();
      say("Any free appointments tomorrow?", { repairs: ids.map((id) => ({ id })) });
      return say(message);
    };
    expect(cancel(["REP-2041"], "Cancel the repair")).toMatchObject(call("cancel_repair", repair));
    expect(cancel(["REP-2040", "REP-2041"], "Cancel the repair")).toMatchObject(ask("cancel_repair", "repair_id"));
    expect(cancel(["REP-2040", "REP-2041"], "Cancel the second repair")).toMatchObject(call("cancel_repair", repair));
  });

  test("the assistant's own prose gives none", () => {
    const messages = [
      { role: "user", content: "Cancel my repair" },
      { role: "assistant", content: "Shall I cancel REP-9999?" },
    ];
    expect(visit(bikeShop, { history: messages })("yes").action).not.toBe("call");
  });
});
