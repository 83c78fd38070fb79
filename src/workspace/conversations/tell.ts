import type { Message, Said } from "../../api/messages.js";
import type { FollowUp } from "../../assistant/assistant-interface.js";
import type { History } from "../../protocol/history.js";
import type { TurnEvent } from "../../protocol/turn-event.js";
import { queueEvent } from "../webhooks/queue-event.js";
import type { Change } from "./change.js";
import { isRehearsal } from "./conversation.js";
import { appendHistory } from "./history.js";
import { type NewMessage, postMessage } from "./messages.js";

/** Stores what the assistant said and did, in a turn or after one, and passes on the events that it fired. */
export async function tell(
  change: Change,
  said: Omit<NewMessage, "role">,
  entries: History,
  events: TurnEvent[],
): Promise<void> {
  const { services, tx, conversation } = change;
  await appendHistory(change, entries);
  if (said.text || said.card) await postMessage(change, { ...said, role: "assistant" });
  if (entries.some((entry) => entry.role === "tool" && entry.code === "outcome_unknown"))
    conversation.flag = "outcome_unknown";
  if (isRehearsal(conversation)) return;
  for (const { name, data } of events.filter((event) => event.type === "event"))
    await queueEvent(services, tx, conversation.workspace_id, { name, data, conversationId: conversation.id });
}

/** For a result that no turn is waiting for, such as a job's. `about` names the turn that began it. */
export function postFollowUp(
  change: Change,
  { text, card, entries, events }: FollowUp,
  keptFromPage: ReadonlySet<string>,
  about: Pick<Message, "turn_id" | "team_request" | "member_id">,
): Promise<void> {
  const said = { text, card, ...besideCard(events), ...about, ...asFollowUp(events, keptFromPage) };
  return tell(change, said, entries, events);
}

/** A message that has no draft carries the page's events itself. */
export function asFollowUp(
  events: TurnEvent[],
  keptFromPage: ReadonlySet<string>,
): Pick<Message, "follow_up" | "events"> {
  const fired = events.filter((event) => event.type === "event").filter(({ name }) => !keptFromPage.has(name));
  return { follow_up: true, ...(fired.length > 0 && { events: fired }) };
}

export function besideCard(events: TurnEvent[]): Pick<Said, "text_beside_card"> {
  const texts = events.filter((event) => event.type === "text");
  if (!texts.some(({ repeatsCard }) => repeatsCard)) return {};
  const rest = texts.map(({ text, repeatsCard }) => (repeatsCard ? "" : text));
  return { text_beside_card: rest.join("").trim() };
}
