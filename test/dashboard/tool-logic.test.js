import fc from "fast-check";
import { expect, test } from "vitest";
import { buildCard } from "../../src/call/card.js";
import { isSame } from "../../web/dashboard/form/paths.js";
import { rebase } from "../../web/dashboard/form/rebase.js";
import { mapped, pruned } from "../../web/dashboard/pages/tools/card/mapping.js";
import { indented } from "../../web/dashboard/pages/tools/test/wire-text.js";

const record = (keys) => fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }));

test("edits of different fields both survive a merge, with no clash", () => {
  fc.assert(
    fc.property(record("ab"), record("ab"), record("xy"), record("xy"), (left, myLeft, right, theirRight) => {
      const within = (fields) => ({ auth: fields });
      const merged = rebase(
        within({ ...left, ...right }),
        within({ ...myLeft, ...right }),
        within({ ...left, ...theirRight }),
      );
      expect(isSame(merged.values, within({ ...myLeft, ...theirRight }))).toBe(true);
      expect(merged.clashes).toEqual([]);
    }),
  );
});

test("two kinds of authentication are never mixed by a merge", () => {
  const [mine, theirs] = [
    { type: "bearer", token: "mine" },
    { type: "hmac", secret: "" },
  ];
  expect(rebase({ auth: { type: "bearer", token: "" } }, { auth: mine }, { auth: theirs })).toEqual({
    values: { auth: mine },
    clashes: [{ path: "auth", theirs }],
  });
});

test("a clicked value is the one that the card shows, whatever its keys", () => {
  const key = fc.stringMatching(/^[a-z0-9. -]{1,6}$/);
  fc.assert(
    fc.property(key, key, key, (outer, list, inner) => {
      const sample = { [outer]: { [list]: [{ [inner]: "first" }, { [inner]: "second" }] } };
      const card = mapped(mapped(undefined, "title", [outer, list, 1, inner]), "items.title", [outer, list, 0, inner]);
      expect(buildCard(card, sample, { language: "en" })).toEqual({
        title: "second",
        items: [{ title: "first" }, { title: "second" }],
      });
    }),
  );
});

test("an item cannot come from outside a list, and an emptied card is no card", () => {
  expect(mapped({ title: "a" }, "items.title", ["order", "id"])).toBeUndefined();
  expect(pruned({ title: "", metric: { value: "" }, badges: [""] })).toBeUndefined();
});

test("a response is indented as JSON.stringify would, and keeps every digit", () => {
  fc.assert(fc.property(fc.jsonValue(), (value) => indented(JSON.stringify(value)) === JSON.stringify(value, null, 2)));
  expect(indented("[12345678901234567890.10]")).toBe("[\n  12345678901234567890.10\n]");
  expect(indented("<p>{ no }</p>")).toBe("<p>{ no }</p>");
});
