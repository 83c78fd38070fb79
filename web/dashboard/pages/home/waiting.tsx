import type { ReactNode } from "react";
import type { Page } from "../../../../src/api/common.js";
import { useApi } from "../../api/queries.js";
import { LinkButton } from "../../kit/button.js";
import { counted } from "../../kit/format.js";
import { Notice } from "../../kit/status.js";

export function Waiting(): ReactNode {
  const page = useApi<Page<unknown>>("/conversations", { query: { status: "waiting", limit: 20 }, every: 30_000 }).data;
  if (!page?.data.length) return null;
  return (
    <Notice
      tone="warning"
      action={
        <LinkButton href="/inbox" small>
          Open the Inbox
        </LinkButton>
      }
    >
      {page.next && "More than "}
      {counted(page.data.length, "visitor is", "visitors are")} waiting for a person.
    </Notice>
  );
}
