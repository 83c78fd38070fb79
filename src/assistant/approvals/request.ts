import type { Json, JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";
import { fillTemplate, keyOf, parseTemplate } from "../../tool/template.js";
import type { Phrases } from "../phrases/index.js";
import { fieldLine, inline } from "../reply/inline.js";
import type { TurnState } from "../turn/state.js";
import { openApproval } from "./approval.js";
import { readable } from "./readable.js";

export async function requestApproval(turn: TurnState, tool: ToolProfile, args: JsonObject): Promise<void> {
  const approval = await openApproval(turn, tool, args);
  turn.outcome.approval = approval;
  if (approval.repeats) turn.output.say(turn.phrases.mayRepeat);
  turn.output.say(summaryOf(tool, args, turn.phrases));
  turn.output.emit({
    type: "confirmation",
    confirmation: { id: approval.id, tool: tool.name, arguments: structuredClone(args) },
  });
}

/** Every argument is shown whole, also those that the owner's own wording leaves out. */
function summaryOf({ confirmText, displayName, parameters }: ToolProfile, args: JsonObject, phrases: Phrases): string {
  const shown = (name: string): Json =>
    readable(args[name] ?? null, parameters.properties[name]?.format, phrases.language);
  const unshown = new Set(Object.keys(args));
  const opening = confirmText
    ? fillTemplate(parseTemplate(confirmText), ({ name, fallback = "" }) => {
        const key = keyOf(name, "args") ?? "";
        unshown.delete(key);
        return Object.hasOwn(args, key) ? inline(shown(key)) : fallback;
      })
    : phrases.confirm(displayName);
  const summary = [opening, ...Array.from(unshown, (name) => fieldLine(name, shown(name)))].join("\n");
  return confirmText?.includes("?") ? summary : `${summary}\n\n${phrases.goAhead}`;
}
