import { expect, test } from "vitest";
import { fakeClock, gate, serve } from "./toolbox.js";

const auth = { type: "oauth2", token_url: "@/token", client_id: "shop one", client_secret: "s3cret:+/value" };
const urlsOf = (requests) => requests.map(({ url }) => url).join(" ");
const issuing =
  (expires_in, answer = () => ({ json: {} })) =>
  (request) =>
    request.url === "/token" ? { json: { access_token: `issued-${request.index}`, expires_in } } : answer(request);

test.each([
  [600, 540],
  ["600", 540],
  [100, 50],
  [undefined, 3540],
  [{ toString: 1 }, 3540],
])("a token with expires_in %j is renewed after %i s", async (life, seconds) => {
  const clock = fakeClock();
  const { call, requests } = await serve({ auth }, issuing(life), clock.options);
  for (const step of [0, seconds * 1000 - 1, 1]) {
    clock.advance(step);
    await call();
  }
  expect(urlsOf(requests)).toBe("/token / / /token /");
});

test("Basic credentials are form-encoded first, and the token can go bare in a header", async () => {
  const { call, requests } = await serve(
    { auth: { ...auth, client_auth: "basic", audience: "api", token_header: "X-Token" } },
    issuing(600),
  );
  await call();
  expect(atob(requests[0].headers.authorization.slice(6))).toBe("shop+one:s3cret%3A%2B%2Fvalue");
  expect(requests[0].body).toBe("grant_type=client_credentials&audience=api");
  expect([requests[1].headers["x-token"], requests[1].headers.authorization]).toEqual(["issued-0", undefined]);
});

test("a write refused for a cached token is repeated once, under the same idempotency key", async () => {
  const { call, requests } = await serve(
    { method: "POST", auth },
    issuing(600, ({ index }) => ({ status: index === 1 ? 200 : 401, json: {} })),
  );
  await call();
  expect(await call()).toMatchObject({ code: "http_error", status: 401 });
  expect(urlsOf(requests)).toBe("/token / / /token /");
  expect(requests[4].headers["idempotency-key"]).toBe(requests[2].headers["idempotency-key"]);
});

test("a 401 for a new token is not repeated", async () => {
  const { call, requests } = await serve(
    { auth },
    issuing(600, () => ({ status: 401, json: {} })),
  );
  await call();
  expect(urlsOf(requests)).toBe("/token /");
});

test.each([
  [{ status: 401, body: `unknown ${encodeURIComponent(auth.client_secret)}` }],
  [{ status: 302, headers: { location: "/login" }, body: "" }],
  [{ json: { token: "s3cret-under-another-name" } }],
  [{ json: { access_token: "line\nbreak" } }],
])("the answer %j is auth_failed and shows no secret", async (reply) => {
  const result = await (await serve({ method: "POST", auth }, () => reply)).call();
  expect(result.code).toBe("auth_failed");
  expect(JSON.stringify(result)).not.toContain("s3cret");
});

test("a caller who gives up does not end the fetch for the others", async () => {
  const held = gate();
  const { call, requests } = await serve({ auth }, async (request) => {
    await held.pass();
    return issuing(600)(request);
  });
  const caller = new AbortController();
  const [leaving, staying] = [call({}, {}, { signal: caller.signal }), call()];
  await held.reached;
  caller.abort();
  expect((await leaving).code).toBe("timeout");
  held.open();
  expect([(await staying).ok, urlsOf(requests)]).toEqual([true, "/token /"]);
});

test("a changed grant does not use the old token", async () => {
  const { toolbox, requests } = await serve(
    [{ auth }, { name: "same", auth }, { name: "edited", auth: { ...auth, scopes: "more" } }],
    issuing(600),
  );
  for (const name of ["look_up", "same", "edited"]) await toolbox.call(name);
  expect(urlsOf(requests)).toBe("/token / / /token /");
});
