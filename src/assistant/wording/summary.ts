import type { Approval } from "../../protocol/history.js";
import type { Json } from "../../protocol/json.js";
import { valueAt } from "../../tool/path.js";
import type { ToolProfile } from "../../tool/profile.js";
import { fillTemplate, keyOf, parseTemplate } from "../../tool/template.js";
import type { Phrases } from "../phrases/index.js";
import { fieldLine, inline, labelOf } from "./inline.js";
import { readable } from "./readable.js";

/** A request for approval in words. Every argument is shown whole, also those that the owner's own wording leaves out. */
export function summaryOf(tool: ToolProfile, { arguments: args, unsourced = [] }: Approval, phrases: Phrases): string {
  const { confirmText, displayName, parameters } = tool;
  const shown = (name: string): Json => {
    const value = args[name] ?? "";
    return inline(value) ? readable(value, parameters.properties[name]?.format, phrases.language) : phrases.empty;
  };
  const unshown = new Set(Object.keys(args));
  const opening = confirmText
    ? fillTemplate(parseTemplate(confirmText), ({ name, fallback = "" }) => {
        const key = keyOf(name, "args") ?? "";
        unshown.delete(key);
        return Object.hasOwn(args, key) ? inline(shown(key)) : fallback;
      })
    : phrases.confirm(displayName);
  const marked = unsourced.map((path) => {
    const name = path.split(".").findLast((key) => !/^\d+$/.test(key)) ?? path;
    return `${labelOf(name)} ${inline(valueAt(args, path) ?? args[path] ?? "")}`;
  });
  return [
    [opening, ...Array.from(unshown, (name) => fieldLine(name, shown(name)))].join("\n"),
    marked.length > 0 && phrases.notYourWords([...new Set(marked)].join(", ")),
    (marked.length > 0 || !confirmText?.includes("?")) && phrases.goAhead,
  ]
    .filter(Boolean)
    .join("\n\n");
}
