import type { Prompt, PromptMessage } from "../../models/model.js";
import { BYTES_PER_TOKEN } from "../../models/tokens.js";
import type { History } from "../../protocol/history.js";
import type { ListedTool, ToolProfile } from "../../tool/profile.js";
import { labelsOf, textBeforeList } from "../choices.js";
import type { DraftMessage, TurnView } from "../turn-view.js";
import { clockOf, conversationFacts, messageFacts } from "./context.js";
import { asContext, asData, withoutMarks } from "./data.js";
import { systemText } from "./instructions.js";
import { withChoices } from "./markers.js";
import { passageData } from "./search.js";
import { resultOf } from "./tables.js";
import { trim } from "./trim.js";

/** A visitor's message gets the time again once the last one that has it is this old. */
const CLOCK_STEP_MS = 5 * 60_000;

const listings = new WeakMap<ToolProfile, { tool: ListedTool; bytes: number }>();

/**
 * The prompt for the model's next move. A message reads the same in every later turn, so that a provider can charge
 * for the start of the prompt as cached. Only passages and notes on the present message are left out later.
 */
export function buildPrompt(view: TurnView): Omit<Prompt, "maxOutputTokens"> {
  const listed = view.bound.map(listingOf);
  const system = systemText(view);
  const facts = conversationFacts(view);
  const messages = messagesOf(view.conversation);
  // Providers want a conversation to start with the visitor.
  if (messages[0]?.role !== "user") messages.unshift({ role: "user", content: asContext("You wrote first.") });
  if (view.text && messages.at(-1)?.role !== "user")
    messages.push({ role: "user", content: withoutMarks(view.text), at: view.context.now.toISOString() });

  const [present, ...since] = messages.splice(messages.findLastIndex(({ role }) => role === "user")) as [DraftMessage];
  const passages = passageData(view.passages);
  const content = [...contextOf(messageFacts(view)), ...passages, present.content].join("\n");
  const fixed = listed.reduce((sum, { bytes }) => sum + bytes, Buffer.byteLength(system + facts.join()));
  const room = view.setup.limits.promptTokens * BYTES_PER_TOKEN - fixed;
  const kept = trim(messages, [{ ...present, content }, ...since, ...view.exchange], room);
  return { system, messages: marked(kept, facts, view.context.timeZone), tools: listed.map(({ tool }) => tool) };
}

/** Marks results as data, and puts the time and the conversation's facts before the visitor's messages. */
function marked(messages: DraftMessage[], facts: string[], timeZone: string | undefined): PromptMessage[] {
  let shownAt = Number.NEGATIVE_INFINITY;
  return messages.map(({ at, note, ...message }, index) => {
    if (message.role === "tool") {
      const parts = [note && asContext(note), (message.content || !note) && asData(message.content)];
      return { ...message, content: parts.filter(Boolean).join("\n") };
    }
    const time = at ? Date.parse(at) : Number.NaN;
    const isDue = Math.abs(time - shownAt) >= CLOCK_STEP_MS;
    if (isDue) shownAt = time;
    const before = contextOf([...(isDue ? [clockOf(time, timeZone)] : []), ...(index === 0 ? facts : [])]);
    return before.length > 0 ? { ...message, content: `${before}\n${message.content}` } : message;
  });
}

function contextOf(facts: string[]): string[] {
  return facts.length > 0 ? [asContext(facts.join(" "))] : [];
}

function messagesOf(history: History): DraftMessage[] {
  const messages: DraftMessage[] = [];
  for (const [index, entry] of history.entries()) {
    if (entry.role === "handoff") continue;
    const { content } = entry;
    if (entry.role === "user") messages.push({ role: "user", content: withoutMarks(content), at: entry.at });
    else if (entry.role === "assistant")
      messages.push({ role: "assistant", content: withChoices(textBeforeList(entry), labelsOf(entry)) });
    else if (entry.role === "member")
      messages.push({ role: "assistant", content: `(A person from the team wrote:) ${content}` });
    else if (!entry.call) messages.push({ role: "user", content: asData(content) });
    else {
      // Code's request for approval and the yes to it are left out, so an approved call reads like any other.
      const request = history[index - 1]?.role === "user" ? history[index - 2] : undefined;
      const approval = request?.role === "assistant" ? request.approval : undefined;
      const wasApproved = approval && entry.key === (approval.repeats ?? approval.id);
      if (wasApproved) messages.length -= 2;
      const { call, sameRound } = entry;
      const details = wasApproved ? (approval.terms?.details ?? []) : [];
      const approved = details.map(({ label, value }) => `${label}: ${value}\n`).join("");
      messages.push(
        { role: "assistant", content: (wasApproved && approval.preface) || "", call, ...(sameRound && { sameRound }) },
        { role: "tool", callId: call.id, tool: call.tool, content: approved + resultOf(entry) },
      );
    }
  }
  return messages;
}

function listingOf(profile: ToolProfile): { tool: ListedTool; bytes: number } {
  let listing = listings.get(profile);
  if (!listing) {
    const { name, description, parameters } = profile;
    // Where a value is sent, and how it is traced, are not the model's business.
    const properties = Object.entries(parameters.properties).map(
      ([key, { "x-in": _, "x-grounding": __, ...schema }]) => [key, schema],
    );
    const tool = { name, description, parameters: { ...parameters, properties: Object.fromEntries(properties) } };
    listing = { tool, bytes: Buffer.byteLength(JSON.stringify(tool)) };
    listings.set(profile, listing);
  }
  return listing;
}
