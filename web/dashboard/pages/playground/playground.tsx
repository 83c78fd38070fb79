import { FileCheck, ListTree, RotateCcw } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import type { VisitorMessage } from "../../../../src/api/messages.js";
import { Composer } from "../../conversation/composer.js";
import { visitorName } from "../../conversation/names.js";
import { TurnTrace } from "../../conversation/trace/trace.js";
import { Button } from "../../kit/button.js";
import { Page } from "../../kit/page.js";
import { Empty } from "../../kit/status.js";
import { useMe } from "../../session/me.js";
import { Chat } from "./chat.js";
import { CheckDialog } from "./check-dialog.js";
import { RealChanges } from "./real-changes.js";
import { SetupBar } from "./setup-bar.js";
import { Starters } from "./starters.js";
import { useRehearsal } from "./use-rehearsal.js";
import "./playground.css";

export default function Playground(): ReactNode {
  const { name } = useMe();
  const { id, setup, change, restart, send, onFollowing } = useRehearsal();
  const [traced, setTraced] = useState<{ id?: string; turnId: string }>();
  const [saving, setSaving] = useState(false);
  // A narrow window has room for one pane at a time.
  const [pane, setPane] = useState<"chat" | "trace">("chat");
  const turnId = traced?.id === id ? traced?.turnId : undefined;
  const visitor = visitorName(setup.start.visitor ?? (setup.start.channel === "test" ? { name } : undefined));

  const openTrace = useCallback(
    (turnId: string) => {
      setTraced({ id, turnId });
      setPane("trace");
    },
    [id],
  );
  async function say(message: VisitorMessage): Promise<void> {
    setPane("chat");
    const { handoff, turn_id } = await send(message);
    // No message comes while the conversation is with the team, and only the trace can say so.
    if (handoff === "silent") setTraced({ id, turnId: turn_id });
  }

  const actions = id && (
    <>
      <Button icon={FileCheck} disabled={!turnId} onClick={() => setSaving(true)}>
        Save as a check
      </Button>
      <Button icon={RotateCcw} onClick={restart}>
        Start over
      </Button>
    </>
  );
  return (
    <Page title="Playground" width="full" actions={actions}>
      <div className="panel playground" data-pane={turnId ? pane : "chat"}>
        <section className="pane" aria-label="Chat">
          <SetupBar setup={setup} visitor={visitor} onChange={change} />
          {id ? (
            <Chat
              key={id}
              {...{ id, visitor, onFollowing }}
              tracedTurn={turnId}
              onTrace={openTrace}
              onAnswered={(turnId) => setTraced({ id, turnId })}
              onSend={say}
            />
          ) : (
            <Starters setup={setup} onSend={say} />
          )}
          <RealChanges channel={setup.start.channel} />
          <Composer label="Write as the visitor" draft="playground:message" onSend={say} />
        </section>
        <section className="pane" aria-label="Trace">
          <header className="pane-header">
            <h2 className="grow">Trace</h2>
            <Button small onClick={() => setPane("chat")}>
              Back to the chat
            </Button>
          </header>
          {id && turnId ? (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
            <div className="playground-trace" tabIndex={0}>
              <TurnTrace conversationId={id} turnId={turnId} />
            </div>
          ) : (
            <Empty icon={ListTree} title="Why did my tool not fire?">
              Each reply is explained here: the tools that were offered or withheld, who decided what, and where each
              value came from.
            </Empty>
          )}
        </section>
      </div>
      {id && saving && <CheckDialog id={id} onClose={() => setSaving(false)} />}
    </Page>
  );
}
