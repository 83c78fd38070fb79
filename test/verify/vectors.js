import { readFileSync } from "node:fs";

export const { cases } = JSON.parse(readFileSync(new URL("../../examples/vectors.json", import.meta.url), "utf8"));

export const named = (name) => cases.find((vector) => vector.name === name);

export const optionsOf = ({ secrets, identity_secret, now }) => ({
  secret: secrets,
  identitySecret: identity_secret,
  now: now * 1000,
});
