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
    "This seems to reach a customer's own records, and anyone may call it. Tick “Verified visitors only” in section 6.",
  "inputs-in-query":
    "Every value goes in the query, and the body is empty. If your API reads the body, change “Sent in”.",
};

/** What lint says of the draft, whenever the typing pauses. A field that is still empty is not called wrong. */
export function useFindings(draft: Draft): Issue[] {
  const settled = useSettled(draft, PAUSE_MS);
  const canEdit = useCan("agent:update");
  const { data } = useQuery({
    queryKey: ["/drafts/lint", settled],
    queryFn: ({ signal }) =>
      canEdit
        ? api<ToolFindings>("POST", "/drafts/lint", { body: bodyOf(settled), signal })
        : api<ToolFindings>("GET", path`/tools/${settled.name ?? ""}/lint`, { signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (data?.findings ?? [])
    .filter(({ severity, path }) => severity === "warning" || valueAt(settled, path))
    .map(({ rule, path, message }) => ({ path, message: IN_FORM_WORDS[rule] ?? message }));
}
