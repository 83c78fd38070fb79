import { MessagesSquare, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import type { ListedToolView } from "../../../../src/api/tools.js";
import { questionsIn } from "../../../../src/protocol/suggested-questions.js";
import { useAction, useAll } from "../../api/queries.js";
import { ChoiceButtons } from "../../conversation/choices.js";
import { LinkButton } from "../../kit/button.js";
import { Empty } from "../../kit/status.js";
import { NEW_TOOL } from "../tools/handover.js";
import type { Setup } from "./setup.js";

const SHOWN = 3;

interface StartersProps {
  setup: Setup;
  onSend(message: { text: string }): Promise<void>;
}

/** What stands in for the conversation until its first message: the agent's suggested questions, or else tools' examples. */
export function Starters({ setup: { start, setting }, onSend }: StartersProps): ReactNode {
  const tools = useAll<ListedToolView>("/tools").data;
  const agent = useAll<AgentView>("/agents").data?.find((one) => (start.agent ? one.id === start.agent : one.default));
  const send = useAction((text: string) => onSend({ text }));
  const suggested = agent ? questionsIn(agent, setting.language) : [];
  const examples = agent && tools?.flatMap(({ status, examples }) => (status === "active" && examples?.[0]) || []);
  const labels = suggested.length > 0 ? suggested : [...new Set(examples)].slice(0, SHOWN);
  const action =
    labels.length > 0 ? (
      <ChoiceButtons name="Suggested questions" labels={labels} disabled={send.busy} onPick={send.run} />
    ) : (
      tools?.length === 0 && (
        <LinkButton href={NEW_TOOL} icon={Plus}>
          Add a tool
        </LinkButton>
      )
    );
  return (
    <Empty icon={MessagesSquare} title="Ask what a visitor would ask" action={action}>
      Choose who you are and where, above. Tools call your real API, but no webhook fires and nobody is mailed.
    </Empty>
  );
}
