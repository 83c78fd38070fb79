import { MessagesSquare, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { AuditEntryView, CALL_KINDS } from "../../../../src/api/audit.js";
import type { Channel } from "../../../../src/protocol/visitor.js";
import { path } from "../../api/client.js";
import { CHANNEL_NAMES } from "../../conversation/names.js";
import { Outcome } from "../../conversation/outcome.js";
import { LinkButton } from "../../kit/button.js";
import { CopyField } from "../../kit/copy.js";
import { Dialog } from "../../kit/dialog.js";
import { duration, Time } from "../../kit/format.js";
import { Facts } from "../../kit/page.js";
import { useCan } from "../../session/me.js";

export const KIND_NAMES: Record<string, string> = {
  model: "Assistant",
  test: "Test",
  proactive: "Proactive rule",
  poll: "Job poll",
  delivery: "Delivery",
  api: "HTTP API",
  mcp: "MCP",
} satisfies Record<(typeof CALL_KINDS)[number], string>;

export function CallDetails({ call, onClose }: { call: AuditEntryView; onClose(): void }): ReactNode {
  const { time, tool, revision, channel, kind, code, status, durationMs, requestId, conversationId } = call;
  const mayRead = useCan("conversation:read");
  const facts = {
    Time: <Time at={time} exact />,
    Outcome: <Outcome code={code} />,
    "HTTP status": status,
    Took: duration(durationMs),
    Caller: KIND_NAMES[kind],
    Channel: CHANNEL_NAMES[channel as Channel],
    Revision: revision,
  };
  return (
    <Dialog title={tool} size="side" onClose={onClose}>
      <Facts facts={facts} />
      <CopyField
        label="Request id"
        value={requestId}
        hint="Your API saw it in the Request-Id header. This log holds no arguments or results."
      />
      <div className="row">
        {conversationId && mayRead && (
          <LinkButton icon={MessagesSquare} href={path`/inbox/${conversationId}`}>
            Open the conversation
          </LinkButton>
        )}
        {revision && (
          <LinkButton icon={Wrench} href={path`/tools/${tool}`}>
            Open the tool
          </LinkButton>
        )}
      </div>
    </Dialog>
  );
}
