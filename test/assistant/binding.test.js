import { describe, expect, test } from "vitest";
import { screenAt } from "../../src/assistant/screens.js";
import { balance, openShop, recall, search, track } from "./shop.js";

const depots = Array.from({ length: 20 }, (_, n) => ({
  name: `list_depot_${n}`,
  description: `List the lockers of depot ${n}.`,
  url: "API/depots",
}));
const openMap = {
  name: "open_map",
  description: "Open the map.",
  parameters: { properties: { zoom: { type: "integer", maximum: 9 } }, required: ["zoom"] },
};

describe("twelve slots", () => {
  test("go to the screen's own tools, then those in use, then the best matches, events among them", async () => {
    const local = { ...search, scope: "screen", screens: ["shop"] };
    const screens = [{ name: "shop", routes: ["/shop/*"], text: "Boxes ship flat." }];
    const shop = await openShop({
      tools: [...depots, track, local],
      screens,
      events: [openMap],
      script: [{ text: "Ok." }],
    });
    const { history } = await shop.reply({ text: "Track parcel PCL-7001" });
    const { trace } = await shop.reply({
      text: "Open the map of depot lockers",
      history,
      context: { url: "https://example.com/shop/boxes" },
    });
    const { tools, messages } = shop.prompts.at(-1);
    expect(tools.map((tool) => tool.function.name)).toEqual(trace.bound);
    expect([trace.bound.length, ...trace.bound.slice(-3)]).toEqual([12, track.name, search.name, openMap.name]);
    expect(messages[0].content).toContain("Boxes ship flat.");
  });

  test("the trace says why each other tool was withheld", async () => {
    const tools = [
      ...depots.slice(0, 13),
      balance,
      { ...track, enabled: false },
      { ...recall, channels: ["email"] },
      { ...search, agent: "sales" },
    ];
    const { trace } = await (await openShop({ tools })).reply({ text: "hello" });
    expect(trace.withheld.map(({ reason }) => reason)).toEqual(["unverified", "paused", "channel", "agent", "no_slot"]);
  });
});

describe("a page's screen", () => {
  const routes = {
    help: "/help/*",
    order: "/orders/:id",
    fresh: "/orders/new",
    home: "/",
    deals: "https://shop.example/list?tab=deals",
    cart: "/#/cart",
  };
  const screens = Object.entries(routes).map(([name, route]) => ({ name, routes: [route] }));

  test.each([
    ["/help", "help"],
    ["https://a.example/Help/a/b/?q=1#top", "help"],
    ["/helpful", undefined],
    ["/orders/7/", "order"],
    ["/orders/new", "fresh"],
    ["/orders/7/items", undefined],
    ["/orders", undefined],
    ["https://a.example/#reviews", "home"],
    ["https://a.example/#/cart?step=1", "cart"],
    ["https://shop.example/list?utm=1&tab=deals", "deals"],
    ["https://other.example/list?tab=deals", undefined],
    ["http://[", undefined],
  ])("of %s is %s", (url, name) => expect(screenAt(screens, url)?.name).toBe(name));
});

describe("an event", () => {
  const fired = (shop) => shop.events.filter(({ type }) => type === "event");

  test("from the model passes the gate, and counts as a call", async () => {
    const script = [12, "1", 2, 3, 4].map((zoom) => ({ tool: openMap.name, arguments: { zoom } }));
    const shop = await openShop({ events: [openMap], script });
    await shop.reply({ text: "Zoom to 12, 1, 2, 3 and 4" });
    expect(fired(shop)).toEqual([1, 2, 3].map((zoom) => ({ type: "event", name: "open_map", data: { zoom } })));
  });

  test("with an invented value is not fired", async () => {
    const shop = await openShop({ events: [openMap], script: [{ tool: openMap.name, arguments: { zoom: 7 } }] });
    expect([(await shop.reply({ text: "Open the map" })).text, fired(shop)]).toEqual(["Please tell me the zoom.", []]);
  });

  test.each([
    [{ id: "PCL-7001" }, 1],
    [[], 0],
    [Array(2000).fill("long"), 0],
  ])("from emits_event carries a whole result that is not empty (%#)", async (json, count) => {
    const shop = await openShop({
      tools: [{ ...track, emits_event: "parcel_shown", max_response_kb: 1 }],
      answer: () => ({ json }),
    });
    await shop.reply({ text: "Track parcel PCL-7001" });
    expect(fired(shop)).toEqual(Array(count).fill({ type: "event", name: "parcel_shown", data: json }));
  });

  test("may not share a tool's name", async () => {
    await expect(openShop({ events: [{ ...openMap, name: track.name }] })).rejects.toThrow(/events\.0\.name/);
  });
});
