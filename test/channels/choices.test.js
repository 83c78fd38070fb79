import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fitToShow, numberedList } from "../../src/assistant/choices.js";
import { instagram } from "../../src/channels/instagram/index.js";
import { messageText, PLAIN } from "../../src/channels/message-text.js";
import { pressed } from "../../src/channels/meta/buttons.js";
import { whatsapp } from "../../src/channels/whatsapp/index.js";
import { createTransport } from "../../src/egress/transport.js";
import { CANCEL, joined, LOOK_UP, openShop } from "../conversations/shop.js";
import { ORDERS, offerNext, picksOn, TALK, UNKNOWN } from "../support/choices.js";
import { startTestServer } from "../support/server.js";
import { connectMeta } from "./connected.js";
import { openDesk, startMailServer } from "./email/desk.js";
import { mail, replyTo } from "./email/mail.js";
import { SECRETS, startMeta, WIRE } from "./meta.js";

async function open(kind) {
  const server = await startTestServer();
  const channel = await connectMeta(server, kind);
  async function offer(labels) {
    offerNext(labels);
    return (await channel.say("Hello")).at(-1);
  }
  return { server, shop: await openShop(server), offer, ...channel };
}

describe.each([
  ["whatsapp", whatsapp, { to: "15550100" }],
  ["instagram", instagram, "77"],
])("choices on %s", (kind, adapter, route) => {
  test("the offer of a person is a button, which hands over", async () => {
    const { say, press, conversations } = await open(kind);
    const [{ buttons }] = await say(UNKNOWN);
    expect(buttons.at(-1).title).toMatch(/Talk to a person$/);
    await press(buttons.at(-1));
    expect(await conversations()).toMatchObject([{ status: "waiting" }]);
  });

  test("a choice that is pressed while an approval is open approves nothing, whatever it says", async () => {
    const { shop, say, press, offer } = await open(kind);
    const [first] = await say(CANCEL);
    const { buttons } = await offer(["Cancel the order", first.buttons[0].id]);
    for (const button of [
      ...buttons,
      { id: "choice:Yes", title: "Yes" },
      { id: `choice:${first.buttons[0].id}`, title: "Yes" },
    ]) {
      await say(CANCEL);
      await press(button);
    }
    expect(shop.posts()).toEqual([]);
    await press((await say(CANCEL))[0].buttons[0]);
    expect(shop.posts()).toHaveLength(1);
  });

  test("a double press and a thanks pick once, and a question after them is answered too", async () => {
    const { server, wire, post, settle, meta, offer, inbox } = await open(kind);
    const { buttons } = await offer(["Small", "Large"]);
    const from = meta.shown.length;
    for (const event of [wire.press(buttons[1]), wire.press(buttons[1]), wire.text("thanks"), wire.text(LOOK_UP)])
      await post(event);
    const shown = await settle(from);
    expect(await picksOn(server)).toEqual(["Large"]);
    expect(shown.map(({ text }) => text.includes("shipped"))).toEqual([false, true]);
    expect(await (await inbox()).texts()).toContain("user: Large");
  });

  test("Meta takes any choices under any text, and each button gives back its whole label", async () => {
    const meta = await startMeta();
    const transport = createTransport({ allow: [meta.host] });
    const link = { settings: { ...SECRETS, ...WIRE[kind].settings, api_url: `${meta.origin}/v1` }, transport };
    const piece = fc.constantFrom(
      "yes:",
      "no:",
      "choice:",
      "*",
      "_",
      "~",
      "`",
      " ",
      "👩‍👩‍👧",
      "é",
      "पौधा",
      "fern",
      "1",
    );
    const label = fc.oneof(
      fc.string({ unit: piece, size: "medium" }),
      fc.string({ unit: piece, maxLength: 4 }),
      fc.string({ unit: "grapheme" }),
    );
    const property = fc.asyncProperty(
      fc.array(label, { minLength: 1, maxLength: 12 }),
      fc.nat(600),
      async (given, words) => {
        const labels = fitToShow(
          given.map((one) => ({ label: one })),
          "en",
        ).map((one) => one.label);
        fc.pre(labels.length > 0);
        const message = {
          id: "1",
          by: "assistant",
          text: `${"Färne ".repeat(words)}Which?`,
          choices: { labels, prompt: "Choose" },
        };
        const from = meta.shown.length;
        for (const part of adapter.sending.compose(message))
          expect(await adapter.sending.send(link, route, part)).toMatchObject({ status: "sent" });
        const shown = meta.shown.slice(from);
        expect(shown.slice(0, -1).flatMap(({ buttons }) => buttons)).toEqual([]);
        const { buttons } = shown.at(-1);
        expect(buttons.map(({ id, title }) => pressed(id, title))).toEqual(
          labels.map((text) => ({ text, quotes: null })),
        );
        expect(buttons.every(({ title }) => title.isWellFormed())).toBe(true);
      },
    );
    await fc.assert(property, { numRuns: 60 }).finally(() => transport.close());
  });
});

test("WhatsApp has reply buttons for three short choices and a list for others, and no number picks", async () => {
  const { server, offer, say, deliver, wire } = await open("whatsapp");
  const few = await offer(["Small", "Medium", "Large"]);
  expect([few.list, few.buttons.map(({ title }) => title)]).toEqual([undefined, ["Small", "Medium", "Large"]]);
  expect(few.text).not.toContain("Small");
  await say("2");
  expect(await picksOn(server)).toEqual([]);
  expect((await offer(["S", "M", "L", "XL"])).list).toBe("Choose");

  const { buttons } = await offer(ORDERS);
  expect(buttons.map(({ title, description }) => [title, description])).toEqual([
    ["ORD-4821 · Monstera in…", ORDERS[0]],
    ["ORD-7733 · Two ferns ·…", ORDERS[1]],
    [ORDERS[2], undefined],
  ]);
  await deliver(wire.press(buttons[0], "list_reply"));
  expect(await picksOn(server)).toEqual([ORDERS[0]]);
});

test("Instagram numbers its choices in the text too, since a computer shows no quick replies", async () => {
  const { server, offer, say, press } = await open("instagram");
  const { text, buttons } = await offer(ORDERS);
  expect(text).toContain(`1. ${ORDERS[0]}\n2. ${ORDERS[1]}`);
  expect(buttons.map(({ title }) => title)).toEqual(["1. ORD-4821 ·…", "2. ORD-7733 · Two…", "3. ORD-1290 · Seeds"]);
  await press(buttons[0]);
  await offer(ORDERS);
  await say("2");
  expect(await picksOn(server)).toEqual(ORDERS.slice(0, 2));
});

test("a label reads the same on a button and in a numbered list, and makes no link", () => {
  const shown = (labels) =>
    fitToShow(
      labels.map((label) => ({ label })),
      "en",
    );
  const plain = ["Pot (large), €8.50", "fern_xl", "2 * 3"];
  expect(numberedList(shown(plain))).toBe(`1. ${plain[0]}\n2. ${plain[1]}\n3. ${plain[2]}`);
  expect(shown(["[Pot](https://x.example)"])).toEqual([{ label: "[Pot](https://x.example)" }]);
  const piece = fc.constantFrom(
    "*",
    "**",
    "_",
    "~~",
    "`",
    "\\",
    "[a](https://x.example)",
    "> ",
    "# ",
    "- ",
    "1. ",
    " ",
    "fern",
  );
  const property = fc.property(fc.string({ unit: piece, maxLength: 6 }), (given) => {
    for (const choice of shown([given]))
      expect(messageText({ text: numberedList([choice]) }, PLAIN)).toBe(`1. ${choice.label}`);
  });
  fc.assert(property, { numRuns: 500 });
});

describe("choices by email", () => {
  test("a number counts in the list of the mail that it answers", async () => {
    const server = await startMailServer("sqlite");
    const desk = await openDesk(server);
    offerNext(["Small", "Large"]);
    const older = await desk.ask(mail("Hello"));
    offerNext(["Red", "Blue"]);
    await desk.ask(replyTo(older, "Hello again"));
    await desk.ask(replyTo(older, "Hi team,\n\n2"));
    const [{ id }] = (await server.request("GET", "/conversations")).body.data;
    const said = (await joined(server, id).messages()).filter(({ role }) => role === "user");
    expect([said.at(-1).text, await picksOn(server)]).toEqual(["Large", []]);
  });

  test.each([
    ["alone", "2"],
    ["with a full stop", "2."],
    ["above a signature", "2\n\n-- \nAda Lovelace\n+44 20 7946 0958"],
    ["above a closing", "2\n\nKind regards,\nAda\n\nSent from my iPhone"],
    [
      "between a greeting and a postal address",
      "Hi team,\n\n2\n\nThanks,\nAda Lovelace\n12 St James's Square, London SW1Y 4JH",
    ],
    ["as its line", `2. ${ORDERS[1]}`],
  ])("a number %s, over the quoted list, picks", async (_, text) => {
    const server = await startMailServer("sqlite");
    const desk = await openDesk(server);
    offerNext(ORDERS);
    const offer = await desk.ask(mail("Hello"));
    expect(offer.text).toContain(`1. ${ORDERS[0]}\n2. ${ORDERS[1]}\n3. ${ORDERS[2]}`);
    expect(offer.html).toMatch(/<ol[^>]*><li>(?:<p>)?ORD-4821/);
    await desk.ask(replyTo(offer, text));
    expect(await picksOn(server)).toEqual([ORDERS[1]]);
  });

  test.each(["Never mind, thank you", "1\n\nAda\nP.S. When do you open", "1\nfern is what I need"])(
    "“%s” over the quoted list picks nothing",
    async (text) => {
      const server = await startMailServer("sqlite");
      const desk = await openDesk(server);
      const offer = await desk.ask(mail(UNKNOWN, { Subject: UNKNOWN }));
      expect(offer.text).toContain(TALK);
      await desk.ask(replyTo(offer, text));
      expect(await picksOn(server)).toEqual([]);
    },
  );
});
