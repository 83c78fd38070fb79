import { wallClock } from "../../extract/dates/calendar.js";
import type { JsonObject } from "../../protocol/json.js";
import { verificationOf } from "../../protocol/waiting.js";
import { contactOf } from "../../tool/parameters.js";
import type { ToolProfile } from "../../tool/profile.js";
import { GOOD_FIT, type TurnFacts, type TurnView, wantsHiddenTool } from "../turn-view.js";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export function clockOf(time: number, timeZone = "UTC"): string {
  const clock = wallClock(new Date(time), timeZone);
  return `It is ${WEEKDAYS[new Date(clock.date).getUTCDay()]} ${clock.date} ${clock.time.slice(0, 5)} ${timeZone}.`;
}

/** What the model is told once, at the start of the conversation. */
export function conversationFacts(view: TurnView): string[] {
  const visitor = visitorForModel(view, view.bound);
  return [
    ...(view.input.context?.language ? [`Reply in the language ${JSON.stringify(view.context.language)}.`] : []),
    ...(visitor ? [`Verified visitor: ${JSON.stringify(visitor)}`] : []),
  ];
}

/** What the model is told about the present message. */
export function messageFacts(view: TurnView): string[] {
  const { route, waiting, text, context, proposal } = view;
  const facts: string[] = [];
  if (Object.keys(route).length > 0) facts.push(`The page's address holds ${JSON.stringify(route)}.`);
  if (!text) return facts;
  if (waiting.for === "approval")
    facts.push("The change that waited for approval was not made. Call its tool again if it is still wanted.");
  if (waiting.team)
    facts.push("A request still waits for the team, and may be carried out. You cannot withdraw or change it.");
  if (verificationOf(waiting)) {
    facts.push(
      context.visitor?.verified
        ? "The visitor is verified now. Go on with their request."
        : "An earlier request waits until the visitor proves who they are. It is kept, with any change to it.",
    );
  } else if (proposal && proposal.confidence >= GOOD_FIT && wantsHiddenTool(view)) {
    facts.push("A tool for verified visitors may fit this message.");
  }
  return facts;
}

/** What a provider learns of a verified visitor: the claims that the owner shares, and contacts if a tool takes one. */
export function visitorForModel({ setup, context }: TurnFacts, tools: ToolProfile[]): JsonObject | undefined {
  if (!context.visitor?.verified) return undefined;
  const { name, email, phone, claims = {} } = context.visitor;
  const known = [
    ...(tools.some(takesContact) ? Object.entries({ name, email, phone }) : []),
    ...Object.entries(claims).filter(([claim]) => setup.sharedClaims.includes(claim)),
  ];
  return known.length > 0 ? (Object.fromEntries(known) as JsonObject) : undefined;
}

function takesContact({ parameters }: ToolProfile): boolean {
  return Object.entries(parameters.properties).some(([key, schema]) => contactOf(key, schema) || /name$/i.test(key));
}
