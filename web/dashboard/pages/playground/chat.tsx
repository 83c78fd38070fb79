import { type ReactNode, useEffect, useEffectEvent } from "react";
import type { Message, VisitorMessage } from "../../../../src/api/messages.js";
import { endsChoices } from "../../../../src/protocol/open-choices.js";
import { useAction } from "../../api/queries.js";
import { ChoiceButtons } from "../../conversation/choices.js";
import { requestNote, useTeamRequests, WaitingRequests } from "../../conversation/team-requests.js";
import { Transcript } from "../../conversation/transcript.js";
import { useThread } from "../../conversation/use-thread.js";
import { Button } from "../../kit/button.js";

interface ChatProps {
  id: string;
  visitor: string;
  tracedTurn?: string;
  onTrace(turnId: string): void;
  onAnswered(turnId: string): void;
  onFollowing(): void;
  onSend(message: VisitorMessage): Promise<unknown>;
}

export function Chat({ id, onAnswered, onFollowing, onSend, ...shown }: ChatProps): ReactNode {
  const thread = useThread({ id, last_seq: 0 });
  const requests = useTeamRequests(id, thread);
  const answer = useAction((confirm: VisitorMessage["confirm"]) => onSend({ confirm }));
  const pick = useAction((text: string) => onSend({ text }));
  const offering = thread.messages.findLast(endsChoices);
  const last = thread.messages.findLast(({ follow_up, confirmation }) => !follow_up || confirmation);
  const answered = last?.role === "assistant" ? last.turn_id : undefined;
  const announce = useEffectEvent(onAnswered);
  useEffect(() => {
    if (answered) announce(answered);
  }, [answered]);
  useEffect(() => {
    if (thread.connected) onFollowing();
  });

  function approval(message: Message): ReactNode {
    if (message !== last || !message.confirmation) return undefined;
    const { id } = message.confirmation;
    return (
      <div className="row">
        <Button
          small
          variant="primary"
          busy={answer.busy}
          onClick={({ detail }) => detail < 2 && answer.run({ id, approved: true })}
        >
          Approve
        </Button>
        <Button
          small
          disabled={answer.busy}
          onClick={({ detail }) => detail < 2 && answer.run({ id, approved: false })}
        >
          Cancel
        </Button>
        <span className="hint">Approving makes this change for real.</span>
      </div>
    );
  }
  function choices(message: Message): ReactNode {
    if (message !== offering || !message.choices) return undefined;
    const labels = message.choices.map(({ label }) => label);
    return <ChoiceButtons name="Choices" labels={labels} disabled={pick.busy} onPick={pick.run} />;
  }
  function under(message: Message): ReactNode {
    const [note, buttons] = [requestNote(message, requests), approval(message) ?? choices(message)];
    return note || buttons ? (
      <>
        {note}
        {buttons}
      </>
    ) : undefined;
  }
  return (
    <>
      <Transcript thread={thread} side="visitor" under={under} {...shown} />
      <WaitingRequests requests={requests} />
    </>
  );
}
