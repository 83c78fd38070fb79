import type { ReactNode } from "react";
import { api, path } from "../../api/client.js";
import { useAction, useAll } from "../../api/queries.js";
import { Button, LinkButton } from "../../kit/button.js";
import { counted } from "../../kit/format.js";
import { Badge, Notice } from "../../kit/status.js";
import { useCan } from "../../session/me.js";

// A restore suspends members and keys until an owner confirms them.

type List = "members" | "keys";

const WORDS = {
  members: { noun: "member", advice: "Confirm those who still work here, and remove the others.", page: "Members" },
  keys: { noun: "API key", advice: "Confirm those that you still use, and revoke the others.", page: "API keys" },
};

/** For an owner. With `linked`, it leads to the list. */
export function SuspendedNotice({ list, linked }: { list: List; linked?: boolean }): ReactNode {
  const enabled = useCan("workspace:manage");
  const count = useAll<{ suspended: boolean }>(`/${list}`, { enabled }).data?.filter((one) => one.suspended).length;
  if (!enabled || !count) return null;
  const { noun, advice, page } = WORDS[list];
  const action = linked && (
    <LinkButton href={`/${list}`} small>
      Open {page}
    </LinkButton>
  );
  return (
    <Notice tone="warning" action={action}>
      {counted(count, `${noun} is`, `${noun}s are`)} suspended, because a backup was restored. {advice}
    </Notice>
  );
}

/** Marks a suspended row, and gives an owner the button that confirms it. */
export function Suspension({
  list,
  row,
}: {
  list: List;
  row: { id: string; name: string; suspended: boolean };
}): ReactNode {
  const canManage = useCan("workspace:manage");
  const confirm = useAction(() => api("POST", `/${list}${path`/${row.id}`}/confirm`), `Confirmed ${row.name}`);
  if (!row.suspended) return null;
  return (
    <div className="row">
      <Badge tone="warning">Suspended</Badge>
      {canManage && (
        <Button small aria-label={`Confirm ${row.name}`} busy={confirm.busy} onClick={() => confirm.run()}>
          Confirm
        </Button>
      )}
    </div>
  );
}
