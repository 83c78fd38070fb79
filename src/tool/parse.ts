import { isObject } from "../protocol/json.js";
import { accessChecks } from "./checks/access.js";
import { addressChecks } from "./checks/addresses.js";
import { bodyChecks } from "./checks/body.js";
import type { Surroundings } from "./checks/check.js";
import { credentialChecks } from "./checks/credentials.js";
import { headerChecks } from "./checks/headers.js";
import { parameterChecks } from "./checks/parameters.js";
import { placeholderChecks } from "./checks/placeholders.js";
import { policyChecks } from "./checks/policy.js";
import { type ToolDefinition, toolSchema } from "./definition.js";
import type { Issue } from "./invalid-tool.js";
import { jsonIssue } from "./plain-json.js";
import { parseShape } from "./shape-issues.js";
import { analyse, type Tool } from "./tool.js";
import { parseUrlTemplate, type UrlTemplate } from "./url-template.js";

export type ParsedTool = { tool: Tool; issues?: undefined } | { tool?: undefined; issues: Issue[] };

const CHECKS = [
  addressChecks,
  parameterChecks,
  bodyChecks,
  headerChecks,
  placeholderChecks,
  credentialChecks,
  accessChecks,
  policyChecks,
].flat();
/** They take the place of required fields that are wrong, so that the other fields can still be checked. */
const STAND_INS = { name: "tool", description: "A tool.", url: "https://api.example.com/" };

/** Checks one definition whole, and lists every problem. It does no I/O. */
export function parseTool(input: unknown, surroundings: Surroundings = {}): ParsedTool {
  if (!isObject(input))
    return { issues: [{ path: "", message: "A tool is a map with at least name, description and url." }] };
  const notJson = jsonIssue(input);
  if (notJson) return { issues: [notJson] };

  // An empty YAML value reads as null, and `$schema` is a hint for editors.
  const written = Object.entries(input).filter(([field, value]) => value !== null && field !== "$schema");
  const shape = parseShape(toolSchema, Object.fromEntries(written));
  const issues = shape.issues ?? [];
  const wrong = new Set(issues.map(({ path }) => path.split(".")[0]));
  const definition = shape.value ?? withoutFields(written, wrong);

  let url = parseUrlTemplate(definition.url);
  if (typeof url === "string") {
    issues.push({ path: "url", message: url });
    wrong.add("url");
    url = parseUrlTemplate(STAND_INS.url) as UrlTemplate;
  }
  const tool = analyse(definition, url);
  for (const { reads, check } of CHECKS) {
    if (!reads.some((field) => wrong.has(field))) issues.push(...check(tool, surroundings));
  }
  return issues.length > 0 ? { issues } : { tool };
}

function withoutFields(written: [string, unknown][], wrong: Set<string | undefined>): ToolDefinition {
  const sound = written.filter(([field]) => Object.hasOwn(toolSchema.shape, field) && !wrong.has(field));
  return toolSchema.parse({ ...STAND_INS, ...Object.fromEntries(sound) });
}
