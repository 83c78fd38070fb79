import { note, paint, print, printJson, progress } from "../terminal.js";
import type { Conversation } from "./conversation.js";
import type { Display } from "./display.js";

/** Messages from the command line or a pipe. Each turn's jobs end before the next message is read. */
export async function chatScripted(
  messages: AsyncIterable<string> | string[],
  conversation: Conversation,
  display: Display,
  { json, echo }: { json?: boolean; echo: boolean },
): Promise<void> {
  let gap = "";
  for await (const message of messages) {
    const text = message.trim();
    if (!text) continue;
    if (echo && !json) print(`${gap}${paint("bold", `> ${text}`)}`);
    gap = "\n";

    const turn = await conversation.say(text, { onEvent: json ? undefined : display.onEvent });
    display.endTurn(turn);
    const jobs = conversation.followUps(turn);
    if (jobs.length > 0) progress("Waiting for the job to finish…");
    const followUps = (await Promise.all(jobs)).filter((followUp) => followUp !== undefined);

    if (json) printJson(followUps.length > 0 ? { ...turn, followUps } : turn);
    else followUps.forEach(display.showFollowUp);
  }
  if (conversation.awaitsApproval && !json) {
    note(
      paint("yellow", "! Nothing was sent. A write needs a yes in the same conversation: run chat with no message."),
    );
  }
}
