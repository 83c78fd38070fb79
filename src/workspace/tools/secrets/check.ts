import type { SecretInput } from "../../../api/secrets.js";
import { parseAllowlist } from "../../../egress/allowlist.js";
import type { Issue } from "../../../tool/invalid-tool.js";
import { parseTool } from "../../../tool/parse.js";
import type { Tool } from "../../../tool/tool.js";
import type { Caller } from "../../caller.js";
import { editorHostsAfter, entryFor, isOwner, refuseUnconfirmed } from "../../editor-hosts.js";
import { invalid, Problem } from "../../problem.js";
import type { WorkspaceTools } from "../workspace-tools.js";
import type { NamedSecret, TypedSecrets } from "./secrets.js";

export function secretFrom(caller: Caller, name: string, input: SecretInput, before?: NamedSecret): NamedSecret {
  // A pasted key often brings a line break along.
  const typed = input.value?.trim();
  const hosts = [...new Set(input.hosts ?? before?.hosts)];
  const issues = hosts.flatMap(hostIssues);
  if (hosts.length === 0) issues.push({ path: "hosts", message: "Name the hosts that may receive this secret." });
  const added = hosts.find((host) => !entryFor(host, before?.hosts));
  if (issues.length === 0) refuseNewHost(caller, name, hosts, before, "hosts");
  if (!typed && !before) issues.push({ path: "value", message: "Give the secret's value." });
  else if (!typed && added) {
    const message = `A stored secret goes only where it went before. To add ${added}, type the value again.`;
    issues.push({ path: "value", message });
  }
  if (issues.length > 0) throw invalid(issues);
  const editor_hosts = editorHostsAfter(caller, hosts, before, typed && input.hosts ? hosts : []);
  if (typed) refuseUnconfirmed(caller, editor_hosts, "value", "hosts");
  return { value: typed || (before?.value ?? ""), hosts, editor_hosts };
}

/** Only an owner adds a host to a secret whose hosts an owner chose. */
export function refuseNewHost(
  caller: Caller,
  name: string,
  hosts: string[],
  before: NamedSecret | undefined,
  path: string,
): void {
  if (!before || isOwner(caller) || before.editor_hosts?.length === before.hosts.length) return;
  const added = hosts.find((host) => !entryFor(host, before.hosts));
  if (!added) return;
  const message = `Only an owner can add ${added} to the hosts of ${name}. Ask one, or make a secret with another name.`;
  throw new Problem(403, "forbidden", message, { issues: [{ path, message }] });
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
