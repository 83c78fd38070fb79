import { randomUUID } from "node:crypto";
import { wallClock } from "../../extract/dates/calendar.js";
import type { Prompt, PromptCall, PromptMessage } from "../../models/model.js";
import type { History } from "../../protocol/history.js";
import type { JsonObject } from "../../protocol/json.js";
import { contactOf } from "../../tool/parameters.js";
import type { ListedTool, ToolProfile } from "../../tool/profile.js";
import type { Binding } from "../turn/bind.js";
import type { Origin } from "../turn/moves.js";
import type { TurnState } from "../turn/state.js";
import { asData } from "./data.js";
import { systemText } from "./instructions.js";
import { BYTES_PER_TOKEN, trim } from "./trim.js";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

interface Listing {
  tool: ListedTool;
  bytes: number;
  takesContact: boolean;
}

const listings = new WeakMap<ToolProfile, Listing>();

export function buildPrompt(turn: TurnState, binding: Binding): Omit<Prompt, "maxOutputTokens"> {
  const listed = binding.bound.map(listingOf);
  const system = systemText(turn, binding);
  const passages = binding.passages.map(({ title, heading, text }) =>
    asData(`${[title, heading].filter(Boolean).join(": ")}\n${text}`),
  );
  const facts = factsOf(
    turn,
    listed.some(({ takesContact }) => takesContact),
  );
  const message = [facts, ...passages, turn.text || turn.phrases.yes].join("\n\n");
  const fixed = listed.reduce((sum, { bytes }) => sum + bytes, Buffer.byteLength(system));
  const room = turn.setup.limits.promptTokens * BYTES_PER_TOKEN - fixed;
  const messages = trim(messagesOf(binding.earlier), [{ role: "user", content: message }, ...turn.rounds], room);
  for (const [index, one] of messages.entries()) {
    if (one.role === "tool") messages[index] = { ...one, content: asData(one.content) };
  }
  return { system, messages, tools: listed.map(({ tool }) => tool) };
}

/** Adds a call and what came of it to this turn's prompt, and gives the call as history keeps it. */
export function addRound(
  turn: TurnState,
  made: { tool: string; arguments?: JsonObject; origin?: Origin },
  content: string,
): PromptCall {
  const { tool, arguments: args = {}, origin } = made;
  const call = { id: origin?.id ?? randomUUID(), tool, arguments: args, ...(origin?.echo && { echo: origin.echo }) };
  turn.rounds.push(
    { role: "assistant", content: origin?.preface ?? "", call },
    { role: "tool", callId: call.id, tool, content },
  );
  return call;
}

/** Whether the model may have read words that came from neither the visitor nor the owner, now or in an earlier turn. */
export function holdsData({ calls }: TurnState, { passages, earlier }: Binding): boolean {
  const isData = (entry: History[number]): boolean =>
    entry.role === "tool" || (entry.role === "assistant" && !!entry.citations);
  return passages.length > 0 || calls.length > 0 || earlier.some(isData);
}

function listingOf(profile: ToolProfile): Listing {
  let listing = listings.get(profile);
  if (!listing) {
    const { name, description, parameters } = profile;
    const tool = { name, description, parameters };
    const takesContact = Object.entries(parameters.properties).some(
      ([key, schema]) => contactOf(key, schema) || /name$/i.test(key),
    );
    listing = { tool, bytes: Buffer.byteLength(JSON.stringify(tool)), takesContact };
    listings.set(profile, listing);
  }
  return listing;
}

/** The provider learns who the visitor is only when a tool could use it. */
function factsOf(turn: TurnState, withVisitor: boolean): string {
  const { timeZone = "UTC", visitor, language } = turn.context;
  const { date, time } = wallClock(turn.now, timeZone);
  const facts = [`It is ${WEEKDAYS[new Date(date).getUTCDay()]} ${date} ${time} (${timeZone}).`];
  if (turn.input.context?.language) facts.push(`Reply in the language ${JSON.stringify(language)}.`);
  if (withVisitor && visitor?.verified) {
    turn.unique = true;
    facts.push(
      `Verified visitor: ${JSON.stringify({ name: visitor.name, email: visitor.email, phone: visitor.phone })}`,
    );
  }
  return `<context>${facts.join(" ")}</context>`;
}

function messagesOf(history: History): PromptMessage[] {
  const messages: PromptMessage[] = [];
  for (const entry of history) {
    if (entry.role === "handoff") continue;
    const { content } = entry;
    if (entry.role === "member")
      messages.push({ role: "assistant", content: `(A person from the team wrote:) ${content}` });
    else if (entry.role !== "tool") messages.push({ role: entry.role, content });
    else if (!entry.call) messages.push({ role: "user", content: asData(content) });
    else
      messages.push(
        { role: "assistant", content: "", call: entry.call },
        { role: "tool", callId: entry.call.id, tool: entry.call.tool, content },
      );
  }
  return messages;
}
