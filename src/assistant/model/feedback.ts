import type { PromptMessage } from "../../models/model.js";
import type { History } from "../../protocol/history.js";
import type { ReplyFault } from "../../reply-check/index.js";
import type { Verdict } from "../gate/call.js";
import { asContext } from "./data.js";
import { resultOf } from "./tables.js";

/** Each call of a round as the model sees it again: with its result, or with why it was not sent. */
export function roundFeedback(verdicts: Verdict[], results: History, preface = ""): PromptMessage[] {
  const made = results.filter((entry) => entry.role === "tool");
  return verdicts.flatMap(({ action, call: proposed, problem }, index): PromptMessage[] => {
    const entry = action === "send" ? made.shift() : undefined;
    const { id, tool, arguments: args = {}, echo } = proposed;
    const call = entry?.call ?? { id, tool, arguments: args, ...(echo && { echo }) };
    const content = entry ? [problem, resultOf(entry)].filter(Boolean).join("\n") : `Not sent. ${problem}`;
    return [
      { role: "assistant", content: index === 0 ? preface : "", call, ...(index > 0 && { sameRound: true }) },
      { role: "tool", callId: id, tool, content },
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
