import { unescape as unescapeQuery } from "node:querystring";
import { createAssistant } from "../../assistant/create-assistant.js";
import type { AssistantOptions } from "../../assistant/options.js";
import { createRuntime } from "../../call/runtime.js";
import type { OutboundRequest } from "../../egress/flight.js";
import type { Transport } from "../../egress/transport.js";
import type { History } from "../../protocol/history.js";
import type { Trace } from "../../protocol/trace.js";
import { readFirstBy } from "../../tool/read-first.js";
import { secretsUsedBy } from "../../tool/templated-fields.js";
import { indexByName } from "../../tool/tool.js";
import type { Project } from "../load.js";
import type { Problem } from "../problem.js";
import { intercepted, toolboxOf, toolOf } from "../toolbox.js";
import { STRANGER, visitorAs } from "../visitor.js";
import { judge } from "./judge.js";
import type { Check } from "./read.js";

export interface CheckResult {
  name: string;
  file: string;
  durationMs: number;
  /** The first turn that went wrong. Later ones are not run. */
  failure?: Problem & { said: string; reply: string; trace: Trace };
}

/** Holds one conversation through the real call path, with every request answered by a mock: nothing is sent. */
export async function runCheck(
  check: Check,
  project: Project,
  agent: Omit<AssistantOptions, "toolbox">,
): Promise<CheckResult> {
  // Rules read the runtime's clock. It keeps going, since a job's deadline does too.
  const skew = check.now ? Date.parse(check.now) - Date.now() : 0;
  const runtime = createRuntime({ allow: project.allow, sleep: async () => {}, now: () => Date.now() + skew });
  const names = project.tools.flatMap(({ definition }) => secretsUsedBy(definition));
  const secrets = Object.fromEntries(names.map((name) => [name, `a-stand-in-for-${name}`]));
  const toolbox = toolboxOf({ ...project, secrets }, intercepted(runtime, mockSend(check.mocks)));
  const assistant = createAssistant({ ...agent, toolbox });
  try {
    await assistant.ready();
    const started = performance.now();
    const context = {
      visitor: { ...(visitorAs(check.as) ?? STRANGER), claims: check.claims },
      agent: project.agent.name,
      userToken: check.user_token,
      language: check.language,
      channel: check.channel,
      screen: check.screen,
      url: check.url,
      page: check.page,
      now: check.now ? new Date(check.now) : undefined,
      timeZone: check.time_zone,
      conversationId: "check",
    };
    let history: History = [];
    let failure: CheckResult["failure"];
    for (const [index, { say, expect }] of check.turns.entries()) {
      const turn = await assistant.reply({ text: say, history, context, hasTeam: true });
      history = turn.history;
      const { trace } = turn;
      // A pass by the built-in engine would say nothing of the model that was asked for.
      const faults = trace.fallback ? [`The model did not answer. ${trace.fallback}`] : [...judge(expect, turn)];
      if (faults.length === 0) continue;
      failure = {
        ...check.placeOf(`turns.${index}.expect`),
        message: [...faults, ...missingMocks(trace, check, project)].join(" "),
        said: say,
        reply: turn.text,
        trace,
      };
      break;
    }
    return { name: check.name, file: check.placeOf("").file, durationMs: performance.now() - started, failure };
  } finally {
    await assistant.close();
    await runtime.close();
  }
}

/** A lookup with no mock reads `{}`, which is the likely cause when the tool that uses it fails. */
function missingMocks({ calls }: Trace, { mocks }: Check, { tools }: Project): string[] {
  const failed = calls.flatMap(({ tool, code }) => (code ? tool : []));
  return readFirstBy(failed, indexByName(tools)).flatMap((name) =>
    Object.hasOwn(mocks, name) ? [] : `${name} is read first, and has no mock. Add one under mocks.`,
  );
}

/**
 * A tool's responses are given in order, and the last one repeats. Those whose `when` is in the request come before
 * those with none. A tool with no response gets an empty 200.
 */
function mockSend(mocks: Check["mocks"]): Transport["send"] {
  const queues = new Map(Object.entries(mocks).map(([tool, responses]) => [tool, [responses].flat()]));
  return async (request) => {
    const tool = toolOf(request);
    const left = queues.get(tool ?? "") ?? [];
    const named = left.filter(({ when }) => when && mentions(request, when));
    const [next, ...later] = named.length > 0 ? named : left.filter(({ when }) => !when);
    if (next && later.length > 0) left.splice(left.indexOf(next), 1);
    const unmocked = { status: 200, headers: {}, body: tool ? {} : { access_token: "a-stand-in-token" } };
    const { status, headers, body = "" } = next ?? unmocked;
    const lowered = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]);
    const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
    return { response: { status, headers: Object.fromEntries(lowered), body: bytes, truncated: false } };
  };
}

/** Whether a text is in a request's address or body as a whole: `P-1` is not in `P-12`. */
function mentions({ path, body }: OutboundRequest, text: string): boolean {
  const sent = `${unescapeQuery(path)} ${body ?? ""}`;
  const parts = sent.split(text);
  return parts.slice(1).some((after, at) => !/^[\p{L}\d]/u.test(after) && !/[\p{L}\d]$/u.test(parts[at] ?? ""));
}
