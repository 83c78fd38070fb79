import { expect, test } from "vitest";
import { check, outcomeOf, result } from "./conversation.js";

const FIELDS = ["line1", "line2", "city", "state", "country"];
const addressOf = (text) => Object.fromEntries(text.split("|").map((value, at) => [FIELDS[at], value]));
const properties = Object.fromEntries(FIELDS.map((name) => [name, { type: "string" }]));
const onFile = result({ address: addressOf("731 Juniper Lane|Suite 418|Austin|TX|USA") });

// The cases are model-labelled.
test.each([
  ["passes", "Use my usual address.", "731 Juniper Lane|Suite 418|Austin|TX|USA"],
  ["passes", "2 Bay Rd, Vancouver, Washington", "2 Bay Rd||Vancouver|Washington|USA"],
  ["passes", "9 Peach Ct, Atlanta, Georgia", "9 Peach Ct||Atlanta|Georgia|USA"],
  ["passes", "9 Peach Ct, Austin in the old town", "9 Peach Ct||Austin|TX|USA"],
  ["passes", "8 Queens Rd, Hong Kong, China", "8 Queens Rd||Hong Kong||HK"],
  ["marked", "77 Oak St #12, Austin", "77 Oak St|Unit 12|Austin"],
  ["marked", "77 Oak St, flat number 12, Austin", "77 Oak Street, Apt 12||Austin"],
  ["marked", "5 Quarry Rd, on the third floor", "5 Quarry Rd|Floor 3"],
  ["marked", "It should be 713, not 731.", "713 Juniper Lane|Suite 418"],
  ["marked", "It is number 733 on the same street.", "733 Juniper Lane|Suite 418"],
  ["marked", "Oops, I meant 481 and not 418.", "731 Juniper Lane|Suite 481"],
  ["marked", "16 Elm Pl, Boise", "16 Elm Pl||Boise|Idaho|USA"],
  ["marked", "250 King St, Toronto, ON", "250 King St||Toronto|ON|Canada"],
  ["marked", "14 Deansgate, Leeds, England", "14 Deansgate||Leeds||United Kingdom"],
  ["stopped", "77 Oak St #12, Austin", "77 Oak St|Unit 21|Austin"],
  ["stopped", "77 Oak St #12, Austin", "12 Oak St|Unit 77|Austin"],
  ["stopped", "77 Oak St #12, Austin", "9 Elm St, Unit 12||Austin"],
  ["stopped", "Send order #4820 to 5 Hill St", "5 Hill St|Unit 4820"],
  ["stopped", "5 Quarry Rd", "5 Quarry Rd|Floor 5"],
  ["stopped", "I want 2 of them, to my usual address.", "2 Juniper Lane|Suite 418"],
  ["stopped", "The house number is 5 Hill St", "5 Juniper Lane"],
  ["stopped", "4 Rue Cler, Paris, France", "4 Rue Cler||Paris|TX"],
  ["stopped", "4 Rue Cler, Paris, France", "4 Rue Cler||Paris|Texas|France"],
  ["stopped", "4 Rue Cler, Paris, France", "4 Rue Cler||Paris||USA"],
  ["stopped", "16 Elm Pl, Dallas, Texas", "16 Elm Pl||Dallas|TN"],
  ["stopped", "8 Bay St, London, Ontario", "8 Bay St||London||GB"],
  ["stopped", "4 Quay St, Cork", "4 Quay St||Cork||Iceland"],
])("%s after %j: %s", (outcome, said, sent) => {
  expect(outcomeOf(check(properties, addressOf(sent), [onFile, said], { effect: "write" }))).toBe(outcome);
});
