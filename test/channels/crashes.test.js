import { describe, expect, test } from "vitest";
import { eventually, gate, LOOK_UP, openShop } from "../conversations/shop.js";
import { startProcess } from "../support/processes.js";
import { STORES } from "../support/stores.js";
import { connectMeta } from "./connected.js";

describe.each(STORES)("kill -9 on %s", { timeout: 90_000 }, (store) => {
  test.each(["whatsapp", "instagram"])("a %s webhook from before and after it gets one answer", async (kind) => {
    const server = await startProcess(store);
    await openShop(server);
    const { meta, post, wire, inbox } = await connectMeta(server, kind);
    const webhook = wire.text(LOOK_UP);
    expect(await post(webhook)).toBe(200);
    await server.restart();
    await eventually(() => expect(meta.shown).toHaveLength(1));
    expect(await post(webhook)).toBe(200);
    await post(wire.text("Thanks"));
    await eventually(() => expect(meta.shown.at(-1).text).toBe("You're welcome!"));
    expect(meta.shown).toHaveLength(2);
    expect(await (await inbox()).messages()).toHaveLength(4);
  });

  test("a reply that was on its way is flagged, and never sent again", async () => {
    const server = await startProcess(store);
    const { meta, post, wire, inbox } = await connectMeta(server, "instagram");
    const sending = gate();
    meta.afterSend = sending.pass;
    await post(wire.text("Hello"));
    await sending.reached;
    await server.restart();
    const conversation = await inbox();
    await eventually(async () => expect((await conversation.view()).flag).toBe("outcome_unknown"));
    expect([(await conversation.sends())[0].status, meta.sends().length]).toEqual(["outcome_unknown", 1]);
  });
});
