import type { Asked, WidgetEvent } from "../../../api/widget.js";
import { type Conversation, visitorOf } from "../../conversations/conversation.js";
import type { Follower } from "../../conversations/live/follow.js";
import { visibleTo } from "../../conversations/sender.js";
import { type Arrival, identityOf, threadId, threadTopic } from "../../conversations/thread.js";
import { wouldHelp } from "../../conversations/verification/code.js";
import { MINUTE_MS } from "../../limits.js";
import type { Services } from "../../services.js";

const LONGEST_WAIT_MS = 60 * MINUTE_MS;

/** Gives a way to send that ends the stream as soon as its reader is no longer the one whom it was opened for. */
export function guarding(
  services: Services,
  arrival: Arrival,
  opened: Conversation,
  to: Follower<WidgetEvent>,
  inOrder: (step: () => unknown) => void,
): (event: WidgetEvent) => void {
  const { store } = services;
  const { id } = opened;
  const identity = identityOf(store, visitorOf(opened));
  let until = 0;
  let asked: Asked | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  async function review(): Promise<void> {
    const { thread, conversation } = (await visibleTo(store, arrival)) ?? {};
    until = Math.min(store.now() + LONGEST_WAIT_MS, arrival.until ?? Infinity, thread?.proven_until ?? Infinity);
    const isSame = conversation?.id === id && identityOf(store, visitorOf(conversation)) === identity;
    if (!isSame || until <= store.now() || isClosed) return to.end();
    clearTimeout(timer);
    timer = setTimeout(inOrder, until - store.now(), review);
    const owed = thread?.step === "address" || thread?.step === "code" ? thread.step : null;
    const step = wouldHelp({ services, conversation }) ? owed : null;
    if (step !== asked) to.send({ type: "asked", asked: step });
    asked = step;
  }

  const stop = store.feed.subscribe(threadTopic(threadId(store, arrival)), () => inOrder(review));
  to.onClose(() => {
    isClosed = true;
    stop();
    clearTimeout(timer);
  });
  inOrder(review);
  return (event) =>
    inOrder(async () => {
      if (until <= store.now()) await review();
      to.send(event);
    });
}
