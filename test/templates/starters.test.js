import { expect, test } from "vitest";
import { templateNames } from "../../src/project/scaffold.js";
import { verifyRequest } from "../../src/verify/index.js";
import { splicebox } from "../cli/splicebox.js";
import { makeFolder } from "../project/folder.js";
import { ADA, openTemplate } from "./open.js";

const secret = "the-shop-signing-key";
const day = "2030-05-14";

test.each([
  ["lookup", "get_order", { order_id: "ORD-1" }, "GET /orders/ORD-1", ""],
  ["book", "book_appointment", { date: day, time: "10:30" }, "POST /appointments", `{"date":"${day}","time":"10:30"}`],
  [
    "update",
    "change_delivery_date",
    { order_id: "ORD-1", delivery_date: day },
    "PATCH /orders/ORD-1",
    `{"delivery_date":"${day}"}`,
  ],
  [
    "ticket",
    "open_ticket",
    { summary: "Broken" },
    "POST /tickets",
    `{"summary":"Broken","email":"${ADA}","channel":"website","transcript":""}`,
  ],
])("%s sends a signed request that says who is asking", async (name, tool, args, line, body) => {
  const variables = (origin) => ({ API_URL: origin, API_SIGNING_KEY: secret });
  const { call, requests } = await openTemplate(name, () => ({ json: {} }), variables);
  expect((await call(tool, args, null)).code).toBe("verification_required");
  await call(tool, args);
  expect(requests.map((request) => [`${request.method} ${request.url}`, request.body])).toEqual([[line, body]]);
  expect((await verifyRequest(requests[0], { secret })).identity.email).toBe(ADA);
});

test.each(templateNames())("a new %s project passes lint and its own checks", async (name) => {
  const cwd = makeFolder();
  await splicebox(["init", "--template", name], { cwd });
  const { stdout } = await splicebox(["lint"], { cwd });
  expect(
    stdout.split("\n").filter((line) => /: (?:warning|error): /.test(line) && !line.includes("unset-secret")),
  ).toEqual([]);
  expect(await splicebox(["check"], { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining("0 failed") });
});
