import fc from "fast-check";
import { expect, test } from "vitest";
import { redactText, secretsOf } from "../../src/call/redact.js";
import { ada, KEY, resultOf, serve } from "./toolbox.js";

const hex = (number, width) => number.toString(16).padStart(width, "0");
const SPELLINGS = {
  plain: (text) => text,
  percent: encodeURIComponent,
  twice: (text) => encodeURIComponent(encodeURIComponent(text)),
  form: (text) => new URLSearchParams({ "": text }).toString().slice(1),
  everyByte: (text) => Array.from(Buffer.from(text), (byte) => `%${hex(byte, 2)}`).join(""),
  json: (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
  everyUnit: (text) => text.replace(/./gs, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`),
  base64: (text) => Buffer.from(text).toString("base64"),
  basic: (text) => Buffer.from(`me:${text}:`).toString("base64"),
};
const noise = fc.string({ unit: fc.constantFrom(...'aZ9/+= "\\%&\né🌿'), maxLength: 8 });
const secrets = fc.tuple(noise, noise).map(([start, end]) => `${start}Kq7Wm2Xv9Tz4${end}`);

test("no secret appears in any result, however the API spells it", async () => {
  let reply;
  const tool = { headers: { "X-Page": "1" }, error_paths: ["error"], card: { title: "said" } };
  const { call } = await serve(tool, () => reply);
  const replies = [
    (said) => ({ json: { said, [said]: [said] } }),
    (said) => ({ json: { error: said } }),
    (said) => ({ body: `<${said}>` }),
    (said) => ({ status: 400, json: { said } }),
    (said) => ({ status: 500, body: said }),
  ];
  const property = fc.asyncProperty(
    secrets,
    fc.constantFrom(...Object.values(SPELLINGS)),
    fc.constantFrom(...replies),
    async (userToken, spell, echo) => {
      reply = echo(spell(userToken));
      const exchanges = [];
      const result = await call({}, { userToken }, { onExchange: (exchange) => exchanges.push(exchange) });
      const shown = JSON.stringify([result, exchanges]);
      expect(JSON.stringify(result)).toContain("[redacted]");
      expect(shown).not.toContain("Kq7Wm2Xv9Tz4");
      expect(shown).not.toContain(JSON.stringify(spell(userToken)).slice(1, -1));
    },
  );
  await fc.assert(property, { numRuns: 400 });
});

test("text around a secret is left as it was", () => {
  const hidden = [...secretsOf("key/one-1"), ...secretsOf("one-1+two"), ...secretsOf("dact")];
  expect(redactText('C:\\key%2Fone-1\\x "é" key/one-1+two 100%', hidden)).toBe('C:\\[redacted]\\x "é" [redacted] 100%');
});

test("Basic credentials are hidden encoded and decoded", async () => {
  const { call } = await serve(
    { auth: { type: "basic", username: "sk_live_1234", password: "" } },
    ({ headers: { authorization } }) => ({ json: [authorization, "sk_live_1234"] }),
  );
  expect((await call()).data).toEqual(["Basic [redacted]", "[redacted]"]);
});

test("a secret or identity token that one tool sent does not come back through another", async () => {
  const sender = {
    auth: { type: "hmac", secret: KEY },
    forward_identity: true,
    headers: { "X-Key": "{{secret.PARTNER}}" },
  };
  const { call, toolbox, requests } = await serve(
    [sender, { name: "read_log" }],
    () => ({ json: [requests[0].headers["x-key"], `token ${requests[0].headers["x-splice-identity"]}.`] }),
    { secrets: { PARTNER: 1234567890 } },
  );
  await call({}, { visitor: ada });
  expect((await toolbox.call("read_log")).data).toEqual(["[redacted]", "token [redacted]."]);
});

test.each(["plain", "percent"])("a %s secret that the size limit cuts in half is hidden", async (spelling) => {
  const secret = "Kq7W/m2Xv/9Tz4/end";
  for (let kept = 4; kept < 18; kept++) {
    const body = "x".repeat(1024 - kept) + SPELLINGS[spelling](secret);
    const { data } = await resultOf({ max_response_kb: 1 }, { body }, {}, { secrets: { secret } });
    expect(data.result).toMatch(/x\[redacted\]$/);
  }
});

test("a very long token is hidden, also in a redirect", async () => {
  const userToken = "ab/c-".repeat(1500);
  const result = await resultOf(
    {},
    { status: 302, headers: { location: `/in?t=${encodeURIComponent(userToken)}` }, body: "" },
    { userToken },
  );
  expect(result.detail).toContain("/in?t=[redacted] ");
});

test("a key that is written into a fixed header or query value is hidden", async () => {
  const tool = {
    headers: { "X-Api-Key": "in-a-header", "X-Key-Version": "2024", Authorization: "Token with-a-scheme" },
    query_params: { api_key: "in-the-query" },
  };
  const { data } = await resultOf(tool, { json: ["in-a-header", "with-a-scheme", "in-the-query", "2024"] });
  expect(data).toEqual(["[redacted]", "[redacted]", "[redacted]", "2024"]);
});
