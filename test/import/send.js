import { onTestFinished } from "vitest";
import { createToolbox } from "../../src/index.js";
import { startApi } from "../support/api.js";

export const ORIGIN = "https://api.shop.example";

/** Each secret that the tools name, with a value that tells which it is. */
export function secretsFor(tools) {
  const names = [...JSON.stringify(tools).matchAll(/\{\{secret\.(\w+)\}\}/g)].map((match) => match[1]);
  return Object.fromEntries(names.map((name) => [name, `value-of-${name}`]));
}

/** Calls an imported tool against a recording server, and gives the last request that it made. */
export async function send(tool, args, secrets = secretsFor(tool)) {
  const api = await startApi(() => ({ json: { access_token: "issued-token" } }));
  const local = JSON.parse(JSON.stringify(tool).replaceAll(ORIGIN, api.origin));
  const toolbox = createToolbox({ tools: [local], secrets, allow: [api.host] });
  onTestFinished(() => toolbox.close());
  const result = await toolbox.call(tool.name, args);
  if (!result.ok) throw new Error(result.detail);
  return api.requests.at(-1);
}
