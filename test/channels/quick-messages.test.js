import { describe, expect, test } from "vitest";
import { CANCEL, LOOK_UP, openShop } from "../conversations/shop.js";
import { startModel } from "../support/model.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { connectMeta } from "./connected.js";
import { instagramEvent, whatsAppMessages } from "./meta.js";

const RETRACTIONS = [
  ["yes", "wait no"],
  ["yes", "no thanks"],
  ["yes", "thanks, but not today"],
  ["yes", "warte, doch nicht"],
];
const CHANGES = [
  ["yes", "but to my office"],
  ["yes", "hold on"],
  ["yes", "only the blue one"],
  ["yes", "does that cost anything?"],
  ["yes", "wait, first check the status of order ORD-4821"],
  ["only if it is free", "yes"],
];

describe.each(STORES.flatMap((store) => ["whatsapp", "instagram"].map((kind) => [kind, store])))(
  "a yes among quick messages on %s and %s",
  (kind, store) => {
    async function open() {
      let time = Date.now();
      const started = await startTestServer(store, { runtime: { now: () => time } });
      const advance = (ms) => {
        time += ms;
        return started.advance(0);
      };
      const server = { ...started, advance };
      const shop = await openShop(server);
      const channel = await connectMeta(server, kind);
      /** Has the request shown, and then sends the texts with no pause. */
      async function answer(texts, meanwhile) {
        await advance(60_000);
        await channel.say(CANCEL);
        await meanwhile?.();
        const from = channel.meta.shown.length;
        for (const text of texts) {
          await channel.post(typeof text === "string" ? channel.wire.text(text) : text);
          await advance(100);
        }
        return channel.settle(from);
      }
      return { server, shop, answer, ...channel };
    }

    test("sends nothing when it is taken back or changed, and says so", async () => {
      const { shop, answer } = await open();
      const sent = [];
      for (const texts of [...RETRACTIONS, ...CHANGES]) {
        const before = shop.posts().length;
        const shown = await answer(texts);
        if (shop.posts().length > before) sent.push(texts);
        else expect(shown.map(({ text }) => text).join(), texts.join()).toMatch(/not been done|nicht ausgeführt/);
      }
      expect(sent).toEqual([]);
    });

    test("sends nothing when the message that takes it back quotes the yes", async () => {
      const { shop, answer } = await open();
      const quoting =
        kind === "whatsapp"
          ? whatsAppMessages([{ type: "text", text: { body: "wait no" }, context: { id: "their-yes" } }])
          : instagramEvent({ message: { text: "wait no", reply_to: { mid: "their-yes" } } });
      expect((await answer(["yes", quoting])).at(-1).text).toMatch(/not been done/);
      expect(shop.posts()).toEqual([]);
    });

    test("is asked for again when the other words are unclear, and a model reads them all", async () => {
      const { server, shop, answer, say } = await open();
      for (const texts of CHANGES) {
        const { text, buttons } = (await answer(texts)).at(-1);
        expect([text, buttons.length], texts.join()).toEqual([expect.stringMatching(/ORD-7733/), 2]);
      }
      const model = await startModel([{ text: "It is free." }]);
      const config = { provider: "openai-compatible", name: "scripted", base_url: model.config.baseUrl };
      await say("no");
      const shown = await answer(["Is it free?", "yes"], () =>
        server.request("PATCH", "/agents/default", { model: config }),
      );
      expect(model.prompts[0].messages.at(-1).content).toContain("Is it free?");
      expect([shown.at(-1).buttons.length, shop.posts()]).toEqual([2, []]);
      await say("yes");
      expect(shop.posts()).toHaveLength(1);
    });

    test("sends the write once beside thanks, a second yes or a plain lookup", async () => {
      const { shop, answer } = await open();
      const bursts = [
        ["yes", "thank you so much"],
        ["yes", "ok", LOOK_UP],
        ["hi", "yes", "Where is order ORD-4821?"],
      ];
      for (const [index, texts] of bursts.entries()) {
        await answer(texts);
        expect(shop.posts(), texts.join()).toHaveLength(index + 1);
      }
      expect(shop.requests).toHaveLength(5);
    });
  },
);
