import { onTestFinished } from "vitest";
import { createToolbox } from "../../src/index.js";
import { startApi } from "../support/api.js";

export const KEY = "a-signing-key-for-the-tests-0001";
export const ada = { id: "v_ada", verified: true, email: "ada@example.com", name: "Ada", identitySource: "host_token" };
export const bob = { id: "v_bob", verified: true, email: "bob@example.com" };

/** A toolbox in front of a recording API. In a definition, `@/` stands for the API's origin. `call` calls the first tool. */
export async function serve(definitions, answer, options = {}) {
  const api = await startApi(answer);
  const written = [definitions]
    .flat()
    .map((tool) => ({ name: "look_up", description: "Looks up.", url: "@/", ...tool }));
  const tools = JSON.parse(JSON.stringify(written).replaceAll('"@/', `"${api.origin}/`));
  const toolbox = createToolbox({ tools, allow: [api.host], ...options });
  onTestFinished(() => toolbox.close());
  return { ...api, toolbox, call: (...rest) => toolbox.call(tools[0].name, ...rest) };
}

/** The result of one call that gets this reply. */
export async function resultOf(definition, reply, context, options) {
  return (await serve(definition, () => reply, options)).call({}, context);
}

/** Runtime options in which a pause takes no real time. */
export function fakeClock() {
  const pauses = [];
  let time = Date.UTC(2030, 0, 15, 23, 30);
  const advance = (ms) => {
    time += ms;
  };
  const sleep = async (ms) => {
    pauses.push(ms);
    advance(ms);
  };
  return { pauses, advance, options: { now: () => time, sleep } };
}

/** Holds an API's answers back until `open` is called. `reached` resolves when the first request is waiting. */
export function gate() {
  const doors = {};
  const opened = new Promise((resolve) => Object.assign(doors, { open: resolve }));
  const reached = new Promise((resolve) => Object.assign(doors, { arrive: resolve }));
  const pass = () => {
    doors.arrive();
    return opened;
  };
  return { open: doors.open, reached, pass };
}
