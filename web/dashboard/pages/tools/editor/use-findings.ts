import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ToolFindings } from "../../../../../src/api/tools.js";
import { api, path } from "../../../api/client.js";
import type { Issue } from "../../../api/error.js";
import { valueAt } from "../../../form/paths.js";
import { useSettled } from "../../../kit/filters.js";
import { useCan } from "../../../session/me.js";
import type { Draft } from "../draft.js";
import { bodyOf } from "../secrets.js";

const PAUSE_MS = 600;

/** The rules whose advice names a line of YAML, in the words of the form. */
const IN_FORM_WORDS: Record<string, string> = {
  "unverified-account-tool":
    "This seems to reach a customer's own records, and anyone may call it. Under “Who may use this tool?”, choose “only their own records”.",
  "inputs-in-query":
    "Every value goes in the query, and the body is empty. If your API reads the body, change “Sent in”.",
};

/** What lint says of the draft whenever the typing pauses, and its warnings. An empty field is not called wrong. */
export function useFindings(draft: Draft): { linted?: ToolFindings; warnings: Issue[] } {
  const settled = useSettled(draft, PAUSE_MS);
  const canEdit = useCan("agent:update");
  const { data } = useQuery({
    queryKey: ["/drafts/lint", settled],
    queryFn: async ({ signal }) => ({
      answer: settled.access,
      ...(canEdit
        ? await api<ToolFindings>("POST", "/drafts/lint", { body: bodyOf(settled), signal })
        : await api<ToolFindings>("GET", path`/tools/${settled.name ?? ""}/lint`, { signal })),
    }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // What was found under an earlier answer to who may use the tool would contradict the new one.
  const linted = data?.answer === draft.access ? data : undefined;
  const warnings = (data?.findings ?? [])
    .filter(({ path }) => linted || path !== "verified_only")
    .filter(({ severity, path }) => severity === "warning" || valueAt(settled, path))
    .map(({ rule, path, message }) => ({ path, message: IN_FORM_WORDS[rule] ?? message }));
  return { warnings, linted };
}
