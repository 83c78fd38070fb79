import { describe, expect, test } from "vitest";
import { startTestServer } from "../support/server.js";
import { STORES } from "../support/stores.js";

const tool = {
  name: "get_plan",
  description: "Show the plan.",
  url: "http://127.0.0.1:1/plan",
  auth: { type: "bearer", token: "marker-token" },
};

describe.each(STORES)("on %s", (kind) => {
  test("a stored credential is kept by a blank field, never shown, and does not follow a new origin", async () => {
    const { request } = await startTestServer(kind);
    const replies = [
      await request("POST", "/tools", tool),
      await request("PATCH", "/tools/get_plan", { auth: { token: "" }, revision: 1 }),
      await request("PATCH", "/tools/get_plan", { enabled: false, revision: 1 }),
      await request("PATCH", "/tools/get_plan", { url: "http://127.0.0.1:2/plan" }),
      await request("GET", "/tools"),
      await request("GET", "/openapi.json"),
    ];
    expect(replies.map(({ status }) => status)).toEqual([201, 200, 409, 422, 200, 200]);
    expect(replies[4].body.data).toMatchObject([{ revision: 2, auth: { token: "" }, stored_secrets: ["auth.token"] }]);
    expect(replies.map(({ text }) => text).join()).not.toContain("marker-token");
  });
});
