import type { FollowUp, Turn } from "../../assistant/assistant-interface.js";
import type { TurnEvent } from "../../protocol/turn-event.js";
import { type TextEvent, textAfter } from "../../protocol/turn-text.js";
import type { Tool } from "../../tool/tool.js";
import { drawCard } from "../draw-card.js";
import { erase, note, paint, print, progress, write } from "../terminal.js";
import { drawTrace } from "./draw-trace.js";

/** Shows turns as they happen. The reply goes to stdout, and what only the owner should know to stderr. */
export interface Display {
  showsTrace: boolean;
  onEvent(event: TurnEvent): void;
  endLine(): void;
  /** What is left to say once a turn has ended. */
  endTurn(turn: Turn): void;
  showFollowUp(followUp: FollowUp): void;
}

export function createDisplay(showsTrace: boolean, tools: Tool[]): Display {
  /** The text since the last card or call. A pipe cannot take words back, so it gets them once they are final. */
  let words = "";
  const isLive = process.stdout.isTTY;
  let knownFallback: string | undefined;

  function endLine(): void {
    if (!isLive) write(words.trimStart());
    if (words.trim() && !words.endsWith("\n")) print();
    words = "";
  }

  function showText(event: TextEvent): void {
    // A paragraph starts with its own break, which a card or the prompt above has already made.
    const shown = words.trimStart();
    words = textAfter(words, event);
    if (!isLive) return;
    if (event.type === "text") write(words.trimStart().slice(shown.length));
    else if (shown) {
      erase(shown);
      write(words.trimStart());
    }
  }

  function onEvent(event: TurnEvent): void {
    if (event.type === "text" || event.type === "text_withdrawn") {
      if (!("repeatsCard" in event)) showText(event);
      return;
    }
    if (event.type === "call_ended") return;
    endLine();
    if (event.type === "call_started") progress(`${event.label}…`);
    if (event.type === "card") print(drawCard(event.card));
    if (event.type === "citations" && event.citations.length > 0) {
      const sources = event.citations.map(({ title, url }) => (url ? `${title} (${url})` : title));
      print(paint("dim", `Source: ${sources.join(", ")}`));
    }
    if (event.type === "choices")
      for (const [index, { label }] of event.choices.entries()) print(`  ${paint("cyan", `[${index + 1}]`)} ${label}`);
    if (event.type === "event" && display.showsTrace) note(paint("dim", `┆ event    ${event.name}`));
  }

  function endTurn({ trace, calls, needsVerification }: Turn): void {
    endLine();
    const warnings = trace.calls.flatMap(({ tool, code, detail }) => (code ? `${tool}: ${code}. ${detail ?? ""}` : []));
    // A wrong key would otherwise look like a dull assistant.
    if (trace.fallback && !knownFallback) warnings.push(`The built-in engine answered. ${trace.fallback}`);
    knownFallback = trace.fallback;
    for (const { tool, result } of trace.usage.requests === 0 ? calls : []) {
      const fields = tools.find(({ definition }) => definition.name === tool)?.definition.response_fields;
      if (result.ok && !result.empty && !result.card && !fields)
        warnings.push(`Visitors would not see this result. Give ${tool} a card or response_fields.`);
    }
    if (needsVerification) warnings.push("To be a verified visitor here, start the chat with --as EMAIL.");
    for (const warning of warnings) note(paint("yellow", `! ${warning.trim()}`));
    if (display.showsTrace) note(drawTrace(trace));
  }

  function showFollowUp({ events }: FollowUp): void {
    events.forEach(onEvent);
    endLine();
  }

  const display = { showsTrace, onEvent, endLine, endTurn, showFollowUp };
  return display;
}
