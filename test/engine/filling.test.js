import { expect, test } from "vitest";
import { ask, call, day, read, text, visit, whole } from "./business.js";

test.each([
  ["Status of repair 2041", call("get_repair", { repair_id: "REP-2041" })],
  ["Status of repair twenty forty one", call("get_repair", { repair_id: "REP-2041" })],
  ["Not REP-2040, sorry. I meant the status of REP-2041", call("get_repair", { repair_id: "REP-2041" })],
  ["Status of REP-2041 or REP-2042?", ask("get_repair", "repair_id")],
  ["Book an appointment on Friday at 2:30pm", call("book_appointment", { date: "2031-03-07", time: "14:30" })],
  ["Any free appointments on 03/04?", ask("list_free_slots", "date")],
  ["Price of renting a tandem for three days", call("get_rental_price", { model: "tandem", days: 3 })],
  ["Price of renting a cargo bike for two weeks", call("get_rental_price", { model: "cargo", days: 14 })],
  ["Add kim@example.com to the newsletter.", call("subscribe_newsletter", { email: "kim@example.com" })],
])("%s", (message, expected) => {
  expect(visit()(message)).toMatchObject(expected);
});

test("tomorrow is the visitor's tomorrow", () => {
  const say = visit(undefined, { timeZone: "Pacific/Honolulu" });
  expect(say("Any free appointments tomorrow?").arguments).toEqual({ date: "2031-03-03" });
});

test.each(["from 10 April to 12 April", "April 10-12", "on April 10 for two nights"])("a stay %s", (when) => {
  const stay = { arrival_date: day("The day of arrival"), departure_date: day("The day of departure") };
  const say = visit([read("find_rooms", "Find free rooms.", stay)]);
  expect(say(`Find rooms ${when}`).arguments).toEqual({ arrival_date: "2031-04-10", departure_date: "2031-04-12" });
});

test("places go by their prepositions, and a count by its noun", () => {
  const journey = { origin: text("The city"), destination: text("The city"), "passengers?": whole("How many") };
  const say = visit([read("find_trains", "Find trains.", journey)]);
  expect(say("Find trains to Den Haag from Ghent for 2 people").arguments).toEqual({
    origin: "Ghent",
    destination: "Den Haag",
    passengers: 2,
  });
});

test("each of two codes goes to the parameter that introduces it", () => {
  const codes = { flight_id: text("The flight, like AB123"), ticket_number: text("The ticket") };
  const say = visit([read("get_seat", "Show the seat on a flight.", codes)]);
  expect(say("Show my seat on flight 4U882. My ticket number is XY5120").arguments).toEqual({
    flight_id: "4U882",
    ticket_number: "XY5120",
  });
});

test("only a verified visitor's own address is filled in", () => {
  const signUp = (verified) =>
    visit(undefined, { visitor: { id: "v", email: "kim@example.com", verified } })("Subscribe me to the newsletter");
  expect(signUp(true)).toMatchObject(call("subscribe_newsletter", { email: "kim@example.com" }));
  expect(signUp(false)).toMatchObject(ask("subscribe_newsletter", "email"));
});

const invoices = [
  read("api_invoices_retrieve", "Look up the status of one invoice.", { id: whole("The key of this invoice") }),
  read("api_invoices_list", "List the customer's invoices.", { "page?": whole("A page number") }),
];

test.each([
  ["What is the status of invoice 7?", call("api_invoices_retrieve", { id: 7 })],
  ["What is the status of invoice ID 789?", call("api_invoices_retrieve", { id: 789 })],
  ["Status of invoice #12?", call("api_invoices_retrieve", { id: 12 })],

  ["Show my invoices", call("api_invoices_list", {})],
  ["Which invoices do I have overdue?", call("api_invoices_list", {})],
])("with generated names and a bare id: %s", (message, expected) => {
  expect(visit(invoices)(message)).toMatchObject(expected);
});

test.each(["Status of the invoice of 3 March?", "You sent an invoice 1 week ago, what is its status?"])(
  "the number in %j is no id",
  (message) => expect(visit(invoices.slice(0, 1))(message).action).not.toBe("call"),
);
