import { expect, test } from "vitest";
import { lintTools } from "../../src/project/lint/index.js";
import { loadProject } from "../../src/project/load.js";
import { makeFolder } from "./folder.js";

const base = {
  name: "get_rates",
  description: "Look up what delivery costs today.",
  url: "https://api.shop.example/x",
};
const search = {
  name: "search_stock",
  description: "Search the products that we sell.",
  parameters: [{ name: "q", required: true }],
};
const order = {
  name: "get_order",
  description: "Look up where a parcel is now.",
  url: `${base.url}/{id}`,
  parameters: [{ name: "id" }],
};
const described = (description) => ({ parameters: [{ name: "speed", description }] });

function rulesFor(...changes) {
  const dir = makeFolder({ "tools/all.json": changes.map((change) => ({ ...base, ...change })) });
  return lintTools(loadProject(dir, { secretsOptional: true, variables: { SET: "a-password" } })).map(
    ({ rule }) => rule,
  );
}

test.each([
  ["vague-description", { description: "Gets rates." }],
  ["vague-description", { description: "Use this tool to get the rates data from the API" }],
  ["closed-list", described("One of standard, express")],
  ["closed-list", described("standard, express, overnight or pickup")],
  ["closed-list", { ...search, description: "Search our laptops, phones, tablets and cameras." }],
  ["search-without-input", { ...search, parameters: [{ name: "q" }] }],
  ["unverified-account-tool", order],
  ["unverified-account-tool", { parameters: [{ name: "email" }] }],
  ["unverified-account-tool", { ...order, name: "get_ticket", description: "Show how far a support request has got." }],
  ["unsafe", { ...order, url: base.url, verified_only: true }],
  ["inputs-in-query", { method: "POST", parameters: [{ name: "zip" }] }],
  ["unknown-screen", { scope: "screen", screens: ["basket"] }],
  ["secret-in-file", { auth: { type: "bearer", token: "written-out" }, verified_only: false }],
  ["secret-in-file", { headers: { "X-Api-Key": "written-out" }, verified_only: false }],
  ["unset-secret", { auth: { type: "bearer", token: "{{secret.TOKEN}}" }, verified_only: false }],
  ["unstated-access", { auth: { type: "basic", username: "shop", password: "{{secret.SET}}" } }],
  ["unbounded-amount", { method: "POST", parameters: [{ name: "amount", location: "body" }] }],
  ["write-by-get", { name: "cancel_delivery" }],
  [
    "card-outside-owner",
    { owner: { path: "email", equals: "{{visitor.email}}" }, response_path: "order", card: { title: "orders.0.id" } },
  ],
])("%s: %j", (rule, change) => {
  expect(rulesFor(change)).toEqual([rule]);
});

test.each([
  [search],
  [{ description: "查询今天的配送费用" }],
  [{ ...search, description: "Search what we sell, such as laptops, phones, tablets and cameras." }],
  [{ parameters: [{ name: "speed", description: "One of standard, express", enum: ["standard", "express"] }] }],
  [described("How fast, or slowly, it should come")],
  [{ ...order, verified_only: true, owner: "anyone" }],
  [{ ...order, auth: { type: "bearer", token: "{{user}}" } }],
  [{ method: "POST", parameters: [{ name: "zip", location: "query" }] }],
  [{ method: "POST", parameters: [{ name: "zip", location: "body" }, { name: "dry_run" }] }],
])("has nothing to say of %j", (change) => {
  expect(rulesFor(change)).toEqual([]);
});

test("descriptions overlap only between tools that can be offered together", () => {
  const twin = { name: "get_fees", description: "Look up today's delivery cost." };
  expect(rulesFor({}, twin)).toEqual(["overlapping-descriptions"]);
  expect(rulesFor({ channels: ["email"] }, { ...twin, channels: ["voice"] })).toEqual([]);
  expect(rulesFor({}, search)).toEqual([]);
});

test("a from rule needs a source that is tied to the visitor", () => {
  const checked = { ...order, parameters: [{ name: "id", from: { tool: base.name, path: "id" } }] };
  expect(rulesFor({}, checked)).toEqual(["unsafe", "unchecked-owner"]);
  expect(rulesFor({ owner: { path: "email", equals: "{{visitor.email}}" } }, checked)).toEqual([]);
});
