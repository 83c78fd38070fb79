import { isObject } from "../../protocol/json.js";
import type { ToolDefinition } from "../../tool/definition.js";
import type { Issue } from "../../tool/invalid-tool.js";
import { parseTool } from "../../tool/parse.js";
import { sourceIssues } from "../../tool/parse-set.js";
import type { Tool } from "../../tool/tool.js";
import { invalid } from "../problem.js";
import { valuesOf } from "../secrets/secrets.js";
import type { Services } from "../services.js";
import {
  CREDENTIAL_IN_QUERY,
  type Credential,
  credentialPlaces,
  type Fields,
  isWrittenOut,
  readAt,
  withValues,
} from "./credentials.js";
import { sameOrigins, strayingSecrets } from "./destinations.js";
import type { WorkspaceTools } from "./workspace-tools.js";

/** Checks a definition that is about to be saved or tested, in place of the stored tool of that name if there is one. */
export function checkDraft({ runtime }: Services, tools: WorkspaceTools, draft: Fields, stored?: ToolDefinition): Tool {
  const kept = stored ? keptCredentials(draft, stored) : [];
  const surroundings = { ...tools.settings, secrets: valuesOf(tools.secrets), egress: runtime.transport.policy };
  const { tool, issues } = parseTool(withValues(draft, kept), surroundings);
  if (!tool) throw invalid(issues, "invalid_tool");

  const all = new Map([...tools.stored].map(([name, compiled]) => [name, compiled.tool])).set(
    tool.definition.name,
    tool,
  );
  const problems = [
    ...(stored && !sameOrigins(stored, tool.definition) ? retypeIssues(kept) : []),
    ...strayingSecrets(tool, tools.secrets),
    ...credentialsInUrl(tool),
    ...sourceIssues(tool, all),
  ];
  if (problems.length === 0) problems.push(...dependantIssues(tool.definition.name, all));
  if (problems.length > 0) throw invalid(problems, "invalid_tool");
  return tool;
}

/** What goes wrong for the other tools' `from` rules once the set is `all`. */
export function dependantIssues(changed: string, all: ReadonlyMap<string, Tool>): Issue[] {
  return [...all].flatMap(([name, tool]) =>
    name === changed
      ? []
      : sourceIssues(tool, all).map(({ message }) => ({
          path: "",
          message: `${name} checks ownership through this tool. ${message}`,
        })),
  );
}

/** A blank or absent credential keeps the stored one. `null`, another kind of auth, or leaving a header out removes it. */
function keptCredentials(draft: Fields, stored: ToolDefinition): Credential[] {
  return credentialPlaces(stored).flatMap((place): Credential[] => {
    const [before, now] = [readAt(stored, place), readAt(draft, place)];
    const [field] = place;
    const sameAuth = isObject(draft.auth) && draft.auth.type === stored.auth.type;
    const blank = now === "" || (now === undefined && (field === "auth" || field === "identity_secret"));
    return typeof before === "string" && blank && (field !== "auth" || sameAuth) ? [[place, before]] : [];
  });
}

function retypeIssues(kept: Credential[]): Issue[] {
  const message = "The address has changed, and a stored secret goes only where it went before. Type it again.";
  return kept.filter(([, value]) => isWrittenOut(value)).map(([place]) => ({ path: place.join("."), message }));
}

/** A URL is shown to every member and kept in every revision. */
function credentialsInUrl({ url }: Tool): Issue[] {
  const query = new URLSearchParams(url.query.filter((part) => typeof part === "string").join(""));
  return [...query]
    .filter(([name, value]) => value && CREDENTIAL_IN_QUERY.test(name))
    .map(([name]) => ({
      path: "url",
      message: `${name} looks like a credential. Move it to auth (api_key, in: query) or to query_params, which keep it secret.`,
    }));
}
