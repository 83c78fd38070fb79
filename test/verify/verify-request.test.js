import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { VerificationError, verifyIdentity, verifyRequest } from "../../src/verify/index.js";
import { cases, named, optionsOf } from "./vectors.js";

const vector = named("a verified visitor and a body");
const { request, identity } = vector;
const options = optionsOf(vector);
const [secret] = vector.secrets;
const token = request.headers["x-splice-identity"];

const outcome = (promise) => promise.then((call) => call.identity ?? null).catch((error) => error.code);
const renamed = (rename) => Object.fromEntries(Object.entries(request.headers).map(([k, v]) => [rename(k), v]));

test.each(cases)("vector: $name", async (vector) => {
  expect(await outcome(verifyRequest(vector.request, optionsOf(vector)))).toEqual(vector.error ?? vector.identity);
});

test.each([
  ["fetch Headers", { headers: new Headers(request.headers) }],
  ["header names in capitals", { headers: renamed((name) => name.toUpperCase()) }],
  ["header values in lists", { headers: { ...request.headers, "x-splice-identity": [token], get: "a header" } }],
  ["a whole URL", { url: `https://api.shop.example:8443${request.url}` }],
  ["a URL object", { url: new URL(request.url, "https://api.shop.example") }],
  ["a Buffer that is part of a larger one", { body: Buffer.from(`xx${request.body}`).subarray(2) }],
  ["an ArrayBuffer", { body: new TextEncoder().encode(request.body).buffer }],
  ["a method in lower case", { method: "post" }],
])("takes %s", async (_, change) => {
  expect(await verifyRequest({ ...request, ...change }, options)).toEqual({ tool: "get_order", identity });
});

test("a call with no body and no identity gives only the tool", async () => {
  const plain = named("a GET with no body");
  expect(await verifyRequest({ ...plain.request, body: undefined }, optionsOf(plain))).toStrictEqual({
    tool: "get_order",
  });
});

test("any change to what is signed is refused", async () => {
  const signed = Object.keys(request.headers).filter((name) => name !== "x-splice-tool");
  const edits = fc.tuple(fc.constantFrom("method", "url", "body", ...signed), fc.nat(), fc.string({ minLength: 1 }));
  await fc.assert(
    fc.asyncProperty(edits, async ([part, at, text]) => {
      const changed = structuredClone(request);
      const holder = part in changed ? changed : changed.headers;
      const cut = at % (holder[part].length + 1);
      holder[part] = holder[part].slice(0, cut) + text + holder[part].slice(cut);
      await expect(verifyRequest(changed, options)).rejects.toBeInstanceOf(VerificationError);
    }),
  );
});

describe("options", () => {
  test.each([[undefined], [""], [[]], [[undefined, ""]]])("a secret of %j is the server's own fault", async (unset) => {
    for (const given of [{ secret: unset }, { bearer: unset }]) {
      await expect(verifyRequest(request, given)).rejects.toMatchObject({ code: "invalid_options", status: 500 });
    }
  });

  test("an unset secret beside a set one is skipped", async () => {
    expect(await outcome(verifyRequest(request, { ...options, secret: [undefined, secret] }))).toEqual(identity);
  });

  test("a parsed body is named as the cause", async () => {
    await expect(verifyRequest({ ...request, body: JSON.parse(request.body) }, options)).rejects.toThrow(/parsed JSON/);
  });

  test("a clock that gives no time accepts nothing", async () => {
    expect(await outcome(verifyRequest(request, { ...options, now: new Date("never") }))).toBe("stale_timestamp");
  });

  test.each(["X-Acme-", "x-acme"])("reads headers under the prefix %s", async (headerPrefix) => {
    const headers = renamed((name) => name.replace("splice", "acme"));
    expect(await outcome(verifyRequest({ ...request, headers }, { ...options, headerPrefix }))).toEqual(identity);
  });

  test("takes another issuer, and then only that one", async () => {
    const other = named("an identity from another issuer");
    const given = { ...options, issuer: "someone-else" };
    expect(await outcome(verifyRequest(other.request, given))).toMatchObject({ iss: "someone-else" });
    expect(await outcome(verifyRequest(request, given))).toBe("bad_identity");
  });

  test.each(["a GET with no body", "an unverified visitor"])("requireVerified refuses %s", async (name) => {
    const refusal = verifyRequest(named(name).request, { ...options, requireVerified: true });
    await expect(refusal).rejects.toMatchObject({ code: "unverified_identity", status: 403 });
  });
});

describe("without HMAC", () => {
  const withBearer = (authorization) => ({ ...request, headers: { authorization, "x-splice-identity": token } });

  test("a bearer token is checked, and is the identity's key", async () => {
    const given = { bearer: ["the-next-token", secret], now: options.now };
    expect(await outcome(verifyRequest(withBearer(`Bearer ${secret}`), given))).toEqual(identity);
  });

  test.each([undefined, "Bearer ", secret, `Bearer ${secret}x`, `Bearer ${secret}\0`])(
    "refuses the Authorization %j",
    async (authorization) => {
      expect(await outcome(verifyRequest(withBearer(authorization), { bearer: secret }))).toBe("bad_bearer");
    },
  );

  test("an identity token can be checked on its own", async () => {
    expect(await verifyIdentity(token, options)).toEqual(identity);
    await expect(verifyIdentity(undefined, options)).rejects.toMatchObject({ code: "bad_identity" });
  });
});
