import type { SecretInput } from "../../../api/secrets.js";
import { parseAllowlist } from "../../../egress/allowlist.js";
import type { Issue } from "../../../tool/invalid-tool.js";
import { parseTool } from "../../../tool/parse.js";
import type { Tool } from "../../../tool/tool.js";
import { invalid } from "../../problem.js";
import type { WorkspaceTools } from "../workspace-tools.js";
import type { NamedSecret, TypedSecrets } from "./secrets.js";

export function secretFrom(input: SecretInput, before?: NamedSecret): NamedSecret {
  // A pasted key often brings a line break along.
  const typed = input.value?.trim();
  const hosts = [...new Set(input.hosts ?? before?.hosts)];
  const issues = hosts.flatMap(hostIssues);
  if (hosts.length === 0) issues.push({ path: "hosts", message: "Name the hosts that may receive this secret." });
  const added = hosts.find((host) => ![host, host.replace(/:\d+$/, "")].some((one) => before?.hosts.includes(one)));
  if (!typed && !before) issues.push({ path: "value", message: "Give the secret's value." });
  else if (!typed && added) {
    const message = `A stored secret goes only where it went before. To add ${added}, type the value again.`;
    issues.push({ path: "value", message });
  }
  if (issues.length > 0) throw invalid(issues);
  return { value: typed || (before?.value ?? ""), hosts };
}

function hostIssues(host: string, index: number): Issue[] {
  const issues = [{ path: `hosts.${index}`, message: "Write one host, like api.shop.example or localhost:4010." }];
  // An allowlist also takes a range of addresses, and reads an IPv6 address without brackets as having no port.
  if (!/^(?:\[[^\]]+\]|[^/:]+)(?::\d+)?$/.test(host)) return issues;
  try {
    parseAllowlist([host]);
    return [];
  } catch {
    return issues;
  }
}

/** A new value must suit every tool that uses it, as a signing key must be long enough. */
export function checkValue(typed: TypedSecrets, users: Tool[], { settings }: WorkspaceTools, path: string): void {
  const surroundings = { ...settings, secrets: { ...settings.secrets, ...typed } };
  for (const { definition } of users) {
    const [issue] = parseTool(definition, surroundings).issues ?? [];
    if (issue) throw invalid([{ path, message: `${definition.name} could not use this value. ${issue.message}` }]);
  }
}
