import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { ConversationView, Flag } from "../../../../src/api/conversations.js";
import { Badge } from "../../kit/status.js";

export const FLAG_WORDS: Record<Flag, { title: string; advice: string }> = {
  outcome_unknown: {
    title: "Outcome unknown",
    advice:
      "A change or a reply was sent, and nothing confirmed it. Look it up at your API or the channel, then tell the visitor.",
  },
  turn_failed: {
    title: "Reply failed",
    advice: "The assistant could not answer, and told the visitor so. The server's log has the cause.",
  },
  delivery_failed: {
    title: "Not delivered",
    advice: "A reply did not reach the visitor. The cause is shown under it.",
  },
  contact_form: {
    title: "Contact form",
    advice:
      "The assistant has not answered. Your reply goes to the address that was typed into the form, which is not proven.",
  },
};

export function StatusBadge({ conversation: { status, member } }: { conversation: ConversationView }): ReactNode {
  if (status === "waiting") return <Badge tone="warning">Waiting for a person</Badge>;
  if (status === "taken") return <Badge tone="success">With {member}</Badge>;
  return status === "closed" && <Badge>Closed</Badge>;
}

export function FlagBadge({ flag }: { flag: Flag }): ReactNode {
  return (
    <Badge tone="danger">
      <TriangleAlert />
      {FLAG_WORDS[flag].title}
    </Badge>
  );
}
