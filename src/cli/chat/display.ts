import type { FollowUp, Turn } from "../../assistant/assistant-interface.js";
import type { TurnEvent } from "../../protocol/turn-event.js";
import type { Tool } from "../../tool/tool.js";
import { drawCard } from "../draw-card.js";
import { note, paint, print, progress, write } from "../terminal.js";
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
  let midLine = false;
  let afterText = false;
  let knownFallback: string | undefined;

  function endLine(): void {
    if (midLine) print();
    midLine = false;
    afterText = false;
  }

  function onEvent(event: TurnEvent): void {
    if (event.type === "text") {
      // A paragraph starts with its own break, which a card or the prompt above has already made.
      const text = event.repeatsCard ? "" : afterText ? event.text : event.text.trimStart();
      if (!text) return;
      write(text);
      midLine = !text.endsWith("\n");
      afterText = true;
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
