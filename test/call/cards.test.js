import { expect, test } from "vitest";
import { resultOf } from "./toolbox.js";

const berlin = { language: "de", timeZone: "Europe/Berlin" };

test.each([
  [{ format: "money", currency: "EUR" }, 1234.5, berlin, "1.234,50 €"],
  [{ format: "money", currency: "code" }, "12345678901234567.89", {}, "$12,345,678,901,234,567.89"],
  [{ format: "money" }, 3, {}, "3.00"],
  [{ format: "money_minor", currency: "USD" }, 1999, {}, "$19.99"],
  [{ format: "money_minor", currency: "JPY" }, 1999, {}, "¥1,999"],
  [{ format: "money", currency: "USD" }, "free", {}, "free"],
  [{ format: "date" }, "2030-03-01", { timeZone: "America/Los_Angeles" }, "Mar 1, 2030"],
  [{ format: "date" }, "2030-02-31", {}, "2030-02-31"],
  [{ format: "date" }, "Room 12", {}, "Room 12"],
  [{ format: "datetime" }, "2030-03-01T23:30:00Z", berlin, "02.03.2030, 00:30"],
  [{ format: "datetime" }, "2030-03-01 09:15", berlin, "01.03.2030, 09:15"],
  [{ format: "datetime" }, 1898638200, berlin, "02.03.2030, 00:30"],
  [{ format: "datetime" }, "2030-03-01T23:30:00Z", { language: "de_DE", timeZone: "Nowhere" }, "01.03.2030, 23:30"],
  [{ format: "date" }, "2030-03-01T23:30:00Z", { language: "?", timeZone: "Asia/Tokyo" }, "Mar 2, 2030"],
])("%j shows %j for %j as %s", async (format, value, context, shown) => {
  const { card } = await resultOf(
    { card: { title: { path: "value", ...format } } },
    { json: { value, code: "usd" } },
    context,
  );
  expect(card.title.replace(/\s/g, " ")).toBe(shown);
});

test("items take their own currency, and only web addresses become links", async () => {
  const card = {
    title: "0.name",
    items: { title: "name", value: { path: "price", format: "money", currency: "in" }, link: "url" },
  };
  const json = [
    { name: "Fern", price: 9, in: "GBP", url: "https://shop.example/fern" },
    { name: "Moss", url: "data:text/html,x" },
    7,
  ];
  expect((await resultOf({ card }, { json })).card.items).toEqual([
    { title: "Fern", value: "£9.00", link: json[0].url },
    { title: "Moss" },
  ]);
});
