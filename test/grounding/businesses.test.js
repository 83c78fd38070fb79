import { describe, expect, test } from "vitest";
import { bank } from "./businesses/bank.js";
import { clinic } from "./businesses/clinic.js";
import { grocer } from "./businesses/grocer.js";
import { hotel } from "./businesses/hotel.js";
import { shop } from "./businesses/shop.js";
import { telecom } from "./businesses/telecom.js";
import { check, outcomeOf } from "./conversation.js";

// A case is [outcome, tool, arguments, ...conversation]. The businesses are made up, and model-labelled.
describe.each(Object.entries({ shop, bank, telecom, hotel, clinic, grocer }))(
  "%s",
  (_, { reads, writes, instructions, cases }) => {
    test.each(cases)("%s: %s %j (%#)", (outcome, tool, args, ...said) => {
      const effect = tool in reads ? "read" : "write";
      expect(outcomeOf(check(reads[tool] ?? writes[tool], args, said, { effect, instructions }))).toBe(outcome);
    });
  },
);
