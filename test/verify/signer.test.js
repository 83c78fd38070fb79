import { expect, test } from "vitest";
import { signIdentity, signRequest } from "../../src/call/sign.js";
import { cases } from "./vectors.js";

test.each(cases.filter(({ error }) => !error))("the signer writes the vector: $name", (vector) => {
  const { method, url, headers, body } = vector.request;
  const identity = vector.identity ? signIdentity(vector.identity_secret ?? vector.signed_with, vector.identity) : "";
  const [timestamp, requestId] = [headers["x-splice-timestamp"], headers["x-splice-request-id"]];

  expect(identity).toBe(headers["x-splice-identity"] ?? "");
  expect(signRequest(vector.signed_with, { timestamp, requestId, method, target: url, identity, body })).toEqual({
    signature: headers["x-splice-signature"],
    requestSignature: headers["x-splice-request-signature"],
  });
});
