import { describe, expect, test } from "vitest";
import { startApi } from "../support/api.js";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";
import { addText } from "./content.js";

async function mailSettings() {
  const smtp = { smtp_host: "127.0.0.1", smtp_port: (await startApi()).port };
  return { address: "help@shop.example", ...smtp, webhook_secret: "sixteen-characters-or-more" };
}

describe.each(STORES)("on %s", (kind) => {
  test("of two saves against the same version, the second is refused", async () => {
    const server = await startTestServer(kind);
    const screen = { name: "order", routes: ["/orders/:id"] };
    const event = { name: "show_map", description: "When asked the way.", to: "page" };
    const mail = await mailSettings();
    await server.request("POST", "/screens", screen);
    await server.request("POST", "/events", event);
    await server.request("PUT", "/channels/email", mail);
    const { id } = await addText(server, "Returns", "Within 14 days.");

    for (const [method, address, body] of [
      ["PUT", "/screens/order", screen],
      ["PUT", "/events/show_map", event],
      ["PUT", "/channels/email", mail],
      ["PATCH", "/agents/default", { instructions: "Be brief." }],
      ["PATCH", `/knowledge/${id}`, { text: "Within 30 days." }],
    ]) {
      const { revision, updated_at } = (await server.request("GET", address)).body;
      const save = () => server.request(method, `${address}?seen=${revision ?? updated_at}`, body);
      const answers = await Promise.all([save(), save()]);
      expect(answers.map(({ body }) => body.code).sort(), address).toEqual(["stale_revision", undefined]);
    }
  });
});
