import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test } from "vitest";
import { openStore } from "../../src/store/store.js";
import { revokeLeases } from "../../src/store/task-leases.js";
import { eventually, gate } from "../conversations/shop.js";
import { startProcess } from "../support/processes.js";
import { STORES } from "../support/stores.js";
import { hookUp } from "./content.js";

describe.each(STORES)("on %s", (kind) => {
  test("kill -9 at each step of a delivery loses nothing", async () => {
    const server = await startProcess(kind);
    const store = await openStore({ ...server.location, access: "beside" });
    onTestFinished(store.close);
    let answer = () => undefined;
    const hook = await hookUp(server, (request, response) => answer(request, response));
    const states = async () => (await hook.deliveries()).map(({ status }) => status);
    const timesSent = () => {
      const ids = hook.received.map(({ headers }) => headers["webhook-id"]);
      return [...new Set(ids)].map((id) => ids.filter((other) => other === id).length);
    };
    async function recover() {
      await server.kill();
      answer = () => ({});
      // Stands in for the ten seconds in which a dead server's leases lapse on PostgreSQL.
      if (kind === "postgres") await revokeLeases(store.db);
      await server.restart();
      await eventually(async () => expect(new Set(await states())).toEqual(new Set(["delivered"])));
    }

    // One is sent and unanswered, and another is stored behind it.
    await hook.fire();
    await eventually(() => expect(hook.received).toHaveLength(1));
    await hook.fire();
    await recover();
    expect(timesSent()).toEqual([2, 1]);

    // One is answered, and a lock keeps its outcome from being stored.
    const held = gate();
    const answered = gate();
    answer = (_, response) => void held.pass().then(() => response.end(answered.pass));
    await hook.fire();
    await held.reached;
    await store.transaction(async (tx) => {
      await tx.updateTable("deliveries").set({ error: null }).execute();
      held.open();
      await answered.reached;
      await server.kill();
    });
    await recover();
    expect(timesSent()).toEqual([2, 1, 2]);

    // One has failed and waits for its retry. Those that were delivered stay so.
    answer = () => ({ status: 503 });
    await hook.fire();
    await eventually(async () => expect((await hook.deliveries())[0].http_status).toBe(503));
    await recover();
    expect(timesSent().slice(0, 3)).toEqual([2, 1, 2]);
    expect(await states()).toHaveLength(4);

    for (const { body, headers } of hook.received)
      expect(new Webhook(hook.secret).verify(body, headers).type).toBe("order_seen");
    const audit = (await server.request("GET", "/audit?kind=delivery")).body.data;
    expect(audit).toHaveLength(hook.received.length);
    expect(audit.filter(({ code }) => code === "outcome_unknown")).toHaveLength(2);
  }, 120_000);
});
