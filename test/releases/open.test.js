// What any release stored opens in this one. A fixture is never edited: when a test here fails, write a migration.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import jwt from "jsonwebtoken";
import { sql } from "kysely";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { version } from "../../src/package.js";
import { restore } from "../../src/store/backup/restore.js";
import { rotateKey } from "../../src/store/rotate-key.js";
import { AFTER_RESTORE } from "../../src/workspace/maintenance/after-restore.js";
import { postSigned, whatsAppMessages } from "../channels/meta.js";
import { splicebox } from "../cli/splicebox.js";
import { found } from "../content/content.js";
import { requestAt } from "../conversations/refunds.js";
import { converse, eventually, joined, LOOK_UP } from "../conversations/shop.js";
import { browserOn, PASSWORD } from "../support/members.js";
import { storeVariables } from "../support/processes.js";
import { apiClient } from "../support/server.js";
import { emptyStore, openTestStore, STORES } from "../support/stores.js";
import { visitorAt } from "../widget/visitor.js";
import { dataFolderOf, FIXTURES } from "./data-folder.js";
import { SHOP, startWorld } from "./world.js";

const PAST_RETRIES_MS = 60_000;

test("this version has a fixture", () => {
  expect(readdirSync(FIXTURES), "CONTRIBUTING.md says how to write one.").toContain(version);
});

describe.each(readdirSync(FIXTURES))("what %s wrote", (release) => {
  const file = (name) => join(FIXTURES, release, name);
  const known = JSON.parse(readFileSync(file("known.json"), "utf8"));

  const dataFolder = () => dataFolderOf(release);

  /** A server on this data at the time that it was written, which answers as the one that wrote it did. */
  async function carryOn(location, { linksWork = true } = {}) {
    const world = await startWorld(location, known.writtenAt);
    const server = world.serverWith(known.key);
    await expectSameAnswers(server, linksWork ? known : afterRestore(known));
    await expectPeopleGetIn(server, known, linksWork);
    await expectVisitorsCarryOn(world, server, known);
    return { world, server };
  }

  test("its data folder opens whole, and finishes what was left unfinished", async () => {
    const { world, server } = await carryOn(await dataFolder());
    await joined(server, known.approval.conversation).approve({ confirmation: known.approval });
    await server.advance(PAST_RETRIES_MS);
    // Release 0.1.0 had no requests for the team.
    if (known.teamRequest) {
      await requestAt(server, known.teamRequest).approve();
      await eventually(() => expect(world.sent("/refund")).toHaveLength(1));
    }

    await eventually(async () => {
      expect((await joined(server, known.job).messages()).at(-1)).toMatchObject({ card: { title: "A" } });
      expect((await server.request("GET", `/deliveries/${known.delivery}`)).body.status).toBe("delivered");
    });
    const { headers, body } = world.sent("/hook").find((sent) => sent.headers["webhook-id"] === known.delivery);
    const signedAt = new Date(headers["webhook-timestamp"] * 1000);
    expect(headers["webhook-signature"]).toBe(new Webhook(known.webhookSecret).sign(known.delivery, signedAt, body));
    expect((await joined(server, known.write).view()).flag).toBe("outcome_unknown");
    expect(world.sent("/cancel")).toMatchObject([
      { url: "/orders/ORD-7733/cancel", headers: { authorization: `Bearer ${known.token}` } },
    ]);
  });

  test.each(STORES)("its backup opens whole on %s, and sends no write again", async (kind) => {
    const location = { ...(await emptyStore(kind)), secretKey: readFileSync(file("data/secret.key"), "utf8") };
    expect((await restore(location, file("backup.jsonl.gz"), { afterwards: AFTER_RESTORE })).skipped).toEqual([]);
    expect((await splicebox(["suspended", "confirm", "--all"], { env: storeVariables(location) })).code).toBe(0);
    const { world, server } = await carryOn(location, { linksWork: false });
    await joined(server, known.approval.conversation).approve({ confirmation: known.approval });
    expect((await server.request("GET", `/deliveries/${known.delivery}`)).body.status).toBe("failed");
    expect(world.sent("/cancel")).toEqual([]);
  });

  test("its tables end up as a new folder's, and every encrypted value opens", async () => {
    const schemaOf = async (location) => {
      const { db, close } = await openTestStore(location);
      return (await sql`select sql from sqlite_schema order by name`.execute(db).finally(close)).rows;
    };
    const location = await dataFolder();
    expect(await schemaOf(location), "A released migration was changed.").toEqual(await schemaOf(await emptyStore()));
    expect((await rotateKey(location)).values).toBeGreaterThan(10);
  });

  test("its project folder loads, and passes its checks", async () => {
    const cwd = file("project");
    const { code, stdout, stderr } = await splicebox(["check", "--env-file", "variables.env"], { cwd });
    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/[1-9]\d* passed/);
  });
});

/** A later version may say more, and nothing else. */
async function expectSameAnswers({ request }, { answers, mailFile }) {
  for (const [path, answer] of Object.entries(answers))
    expect((await request("GET", path)).body, path).toMatchObject(answer);
  expect(JSON.parse((await request("GET", mailFile)).text)).toEqual({ total: "12 €" });
}

/** A restore withdraws invitations, and adds to the change log. */
function afterRestore({ answers, ...known }) {
  const changes = {
    data: expect.arrayContaining(answers["/audit/changes"].data.map((one) => expect.objectContaining(one))),
  };
  return { ...known, answers: { ...answers, "/invitations": { data: [] }, "/audit/changes": changes } };
}

/** A restore ends sessions and invitations. */
async function expectPeopleGetIn({ url }, { member, cookie, invitation }, linksWork) {
  const me = await apiClient(url)("GET", "/me", undefined, { cookie });
  expect(me.body).toMatchObject(linksWork ? { role: "owner" } : { status: 401 });
  expect((await browserOn(url).request("POST", "/session", member)).status).toBe(201);
  const joining = { token: invitation, name: "Cy", password: PASSWORD };
  expect((await browserOn(url).request("POST", "/join", joining)).status).toBe(linksWork ? 201 : 404);
}

async function expectVisitorsCarryOn(world, server, { token, widget, whatsApp }) {
  expect(await found(server, "Are returns free?")).toEqual(["Returns are free within 30 days."]);
  expect((await (await converse(server)).say(LOOK_UP)).card).toMatchObject({ title: "ORD-4821" });
  expect(world.sent("/orders/ORD-4821").at(-1).headers.authorization).toBe(`Bearer ${token}`);

  const site = { server, origin: SHOP, publicId: widget.agent };
  expect(await visitorAt(site, { session: widget.session }).sees()).toEqual(widget.texts);
  const iat = Math.floor(world.store.now() / 1000);
  const signedIn = jwt.sign({ sub: "user-1", iat }, widget.identitySecret, { expiresIn: "1h" });
  expect((await visitorAt(site, { token: signedIn }).say("Hello")).status).toBe(200);

  const message = whatsAppMessages([{ id: "wamid.later", type: "text", text: { body: LOOK_UP } }]);
  expect(await postSigned(world.local(whatsApp.url), message, whatsApp.appSecret)).toBe(200);
  await eventually(async () => {
    const sends = await server.request("GET", `/conversations/${whatsApp.conversation}/sends`);
    expect(sends.body.data).toMatchObject([{ status: "sent" }, { status: "sent" }]);
  });
}
