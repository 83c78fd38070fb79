import { z } from "zod";
import { suggest } from "../../extract/suggest.js";
import type { Json } from "../../protocol/json.js";
import { FAILURE_CODES } from "../../protocol/result.js";
import { CHANNELS } from "../../protocol/visitor.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { parseShape } from "../../tool/shape-issues.js";
import type { Project } from "../load.js";
import { type Place, type Problem, ProjectError } from "../problem.js";
import type { Variables } from "../variables.js";
import { VISITOR_FORMS, visitorAs } from "../visitor.js";
import { readFolder } from "../yaml/entries.js";

const text = z.string().regex(/\S/, "This is blank. Fill it in.");
const texts = z.union([text, z.array(text)], "Write text, or a list of texts.");
const json = z.unknown() as z.ZodType<Json, Json>;

const response = z.strictObject({
  when: text.optional(),
  status: z.int().min(200).max(599).default(200),
  headers: z.record(z.string(), z.string()).default({}),
  body: json.optional(),
});

const expectation = z.strictObject({
  call: text.optional(),
  confirm: text.optional(),
  refused: text.optional(),
  team: text.optional(),
  arguments: z.record(z.string(), json).optional(),
  result: z.enum(["ok", ...FAILURE_CODES]).optional(),
  ask: z.union([z.literal(true), z.array(text)], "Write true, or a list of parameter names.").optional(),
  choices: texts.optional(),
  verify: z.literal(true).optional(),
  no_call: z.literal(true).optional(),
  card: z.boolean().optional(),
  reply_contains: texts.optional(),
  reply_lacks: texts.optional(),
});

const TOOL_FIELDS = ["call", "confirm", "refused", "team"] as const;

const checkSchema = z.strictObject({
  name: text,
  as: text.refine(visitorAs, `Write ${VISITOR_FORMS}.`).default("anonymous"),
  claims: z.record(z.string(), json).optional(),
  user_token: text.optional(),
  language: text.optional(),
  channel: z.enum(CHANNELS).optional(),
  screen: text.optional(),
  url: text.optional(),
  page: z.record(z.string(), json).optional(),
  now: text.refine((time) => Date.parse(time) > 0, "Write a time such as 2031-03-03T09:00:00Z.").optional(),
  time_zone: text.default("UTC"),
  mocks: z
    .record(z.string(), z.union([response, z.array(response).min(1)], "Write { status, body }, or a list of those."))
    .default({}),
  turns: z.array(z.strictObject({ say: text, expect: expectation.default({}) })).min(1),
});

export type Expectation = z.output<typeof expectation>;

/** A conversation, and what must happen in it. */
export interface Check extends z.output<typeof checkSchema> {
  placeOf(path: string): Place;
}

/** Reads `checks/`. Throws `ProjectError` with every problem. */
export function readChecks(project: Project, variables: Variables): Check[] {
  const problems: Problem[] = [];
  const tools = project.tools.map(({ definition }) => definition.name);
  const checks = readFolder(project.dir, "checks", checkSchema, variables, problems).flatMap((entry) => {
    const { value, issues } = parseShape(checkSchema, entry.value);
    entry.report(issues ?? [...mistakesIn(value, tools)]);
    return value ? { ...value, placeOf: entry.placeOf } : [];
  });
  if (problems.length > 0) throw new ProjectError(problems);
  return checks;
}

/** Mistakes that would let a check pass while testing less than it seems to. */
function* mistakesIn({ mocks, turns }: z.output<typeof checkSchema>, tools: string[]): Iterable<Issue> {
  const named: [path: string, tool: string | undefined][] = Object.keys(mocks).map((tool) => [`mocks.${tool}`, tool]);
  for (const [index, { expect }] of turns.entries()) {
    const path = `turns.${index}.expect`;
    for (const field of TOOL_FIELDS) named.push([`${path}.${field}`, expect[field]]);
    if (expect.arguments && !TOOL_FIELDS.some((field) => expect[field])) {
      yield { path: `${path}.arguments`, message: "Say whose arguments these are, with call or confirm." };
    }
    if (expect.result && !expect.call)
      yield { path: `${path}.result`, message: "Say whose result this is, with call." };
  }
  for (const [path, tool] of named) {
    if (tool && !tools.includes(tool))
      yield { path, message: `There is no tool named ${tool}.${suggest(tool, tools)}` };
  }
  if (turns.every(({ expect }) => Object.keys(expect).length === 0)) {
    yield { path: "turns", message: "Nothing is expected, so this can never fail. Add expect to a turn." };
  }
}
