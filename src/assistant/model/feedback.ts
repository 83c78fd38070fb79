import type { PromptMessage } from "../../models/model.js";
import type { History } from "../../protocol/history.js";
import type { ReplyFault } from "../../reply-check/index.js";
import type { Verdict } from "../gate/call.js";
import type { DraftMessage } from "../turn-view.js";
import { asContext } from "./data.js";
import { resultOf } from "./tables.js";

/** Each call of a round as the model sees it again: with its result, or with why it was not sent. */
export function roundFeedback(verdicts: Verdict[], results: History, preface = ""): DraftMessage[] {
  const made = results.filter((entry) => entry.role === "tool");
  return verdicts.flatMap(({ action, call: proposed, problem }, index): DraftMessage[] => {
    const entry = action === "send" || action === "approve" ? made.shift() : undefined;
    const { id, arguments: args = {}, echo } = proposed;
    // Providers refuse a prompt with a name that no tool could have, even one that their model wrote.
    const tool = proposed.tool.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
    const call = entry?.call ?? { id, tool, arguments: args, ...(echo && { echo }) };
    const note = entry ? problem : `Not sent. ${problem}`;
    return [
      { role: "assistant", content: index === 0 ? preface : "", call, ...(index > 0 && { sameRound: true }) },
      { role: "tool", callId: id, tool, content: entry ? resultOf(entry) : "", ...(note && { note }) },
    ];
  });
}

/** A reply that failed the check, and why. */
export function faultFeedback(reply: string, { kind, text }: ReplyFault): PromptMessage[] {
  const cause =
    kind === "claim"
      ? `It says ${JSON.stringify(text)}, but no tool has made that change. Call the tool, or say that it is not done.`
      : `No result, passage or message gives the ${kind} ${JSON.stringify(text)}. Write the reply again without it.`;
  return [
    { role: "assistant", content: reply },
    { role: "user", content: asContext(`The visitor did not get that reply. ${cause}`) },
  ];
}

export function toolsFeedback(need: string): PromptMessage[] {
  return [
    { role: "assistant", content: `[TOOLS: ${need}]` },
    {
      role: "user",
      content: asContext("You now have the tools that fit best. Use one, or say that you cannot do this."),
    },
  ];
}
