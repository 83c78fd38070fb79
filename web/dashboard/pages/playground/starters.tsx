import { MessagesSquare, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { ListedToolView } from "../../../../src/api/tools.js";
import { useAction, useAll } from "../../api/queries.js";
import { Button, LinkButton } from "../../kit/button.js";
import { Empty } from "../../kit/status.js";
import { NEW_TOOL } from "../tools/handover.js";

const SHOWN = 3;

/** What stands in for the conversation until its first message: some of the tools' own examples, to send with a click. */
export function Starters({ onSend }: { onSend(message: { text: string }): Promise<void> }): ReactNode {
  const tools = useAll<ListedToolView>("/tools").data;
  const send = useAction((text: string) => onSend({ text }));
  const examples = tools?.flatMap(({ status, examples }) => (status === "active" && examples?.[0]) || []);
  const action =
    tools?.length === 0 ? (
      <LinkButton href={NEW_TOOL} icon={Plus}>
        Add a tool
      </LinkButton>
    ) : (
      [...new Set(examples)].slice(0, SHOWN).map((text) => (
        <Button key={text} small disabled={send.busy} onClick={() => send.run(text)}>
          <span className="playground-example truncate">{text}</span>
        </Button>
      ))
    );
  return (
    <Empty icon={MessagesSquare} title="Ask what a visitor would ask" action={action}>
      Choose who you are and where, above. Tools call your real API, but no webhook fires and nobody is mailed.
    </Empty>
  );
}
