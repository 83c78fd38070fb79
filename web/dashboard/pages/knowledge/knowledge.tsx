import { BookOpen, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SourceView } from "../../../../src/api/knowledge.js";
import { usePaged } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { Loaded } from "../../kit/loaded.js";
import { Page } from "../../kit/page.js";
import { Empty } from "../../kit/status.js";
import { useCan } from "../../session/me.js";
import { AddSource, KINDS } from "./add-source.js";
import { isBeingRead } from "./source-status.js";
import { SourceTable } from "./source-table.js";
import { TrySearch } from "./try-search.js";
import "./knowledge.css";

export default function Knowledge(): ReactNode {
  const canEdit = useCan("agent:update");
  const [adding, setAdding] = useState<keyof typeof KINDS>();
  const { query, paging } = usePaged<SourceView>("/knowledge", {
    every: (page) => (page?.data.some(isBeingRead) ? 1000 : false),
  });

  const add = canEdit && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding("url")}>
      Add knowledge
    </Button>
  );
  const ways = (["url", "file", "text"] as const).map((kind) => (
    <Button key={kind} icon={KINDS[kind].icon} onClick={() => setAdding(kind)}>
      {KINDS[kind].label}
    </Button>
  ));
  const empty = (
    <Empty icon={BookOpen} title="Nothing to answer from yet" action={canEdit && ways}>
      Add your help centre, policies or manuals. The assistant answers from them and says where each answer came from.
    </Empty>
  );
  return (
    <Page title="Knowledge" description="The documents that the assistant answers from." actions={add}>
      <Loaded query={query}>
        {({ data }) => (
          <>
            <SourceTable sources={data} paging={paging} empty={empty} />
            {data.length > 0 && <TrySearch sources={data} />}
          </>
        )}
      </Loaded>
      {adding && <AddSource first={adding} onClose={() => setAdding(undefined)} />}
    </Page>
  );
}
