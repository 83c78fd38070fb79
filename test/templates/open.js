import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { createToolbox } from "../../src/index.js";
import { loadProject } from "../../src/project/load.js";
import { startApi } from "../support/api.js";

export const ADA = "ada@example.com";
export const GRACE = "grace@example.com";

/** Runs a template's tools against a stand-in. `variablesFor` is given the stand-in's origin. */
export async function openTemplate(name, standIn, variablesFor) {
  const api = await startApi((request) => standIn({ ...request, address: new URL(request.url, "http://stand-in") }));
  const dir = fileURLToPath(new URL(`../../templates/${name}`, import.meta.url));
  const { tools, secrets, allow } = loadProject(dir, { variables: variablesFor(api.origin), allow: [api.host] });
  const toolbox = createToolbox({ tools: tools.map(({ input }) => input), secrets, allow });
  onTestFinished(() => toolbox.close());
  const call = (tool, args = {}, email = ADA) =>
    toolbox.call(tool, args, email ? { visitor: { id: email, verified: true, email } } : {});
  return { call, requests: api.requests };
}
