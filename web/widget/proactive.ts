import type { DueRules, ProactiveReply } from "../../src/api/website.js";
import type { Connection } from "./connection.js";
import { currentPage, identity, subjectOf } from "./context.js";
import { randomHex, recall, remember } from "./memory.js";
import type { Panel } from "./panel.js";
import { post } from "./requests.js";

/** Looking at the address is the one way to see every router's navigation without patching the page's own functions. */
const LOOK_EVERY_MS = 400;

/** Runs the rules of each page on which the visitor stays for their delay. A visit lasts as long as its tab. */
export function watchPages(panel: Panel, connection: Connection): void {
  let watched = "";
  const whereAndWho = (): string => JSON.stringify([currentPage(), subjectOf(identity.token)]);

  async function run(rule: string): Promise<void> {
    const visit = recall("sessionStorage", "visit") ?? remember("sessionStorage", "visit", randomHex(12));
    const { message_id }: ProactiveReply = await (await post("proactive", { rule, visit })).json();
    if (!message_id) return;
    remember("sessionStorage", rule, "shown");
    connection.ensure();
    panel.offer();
  }

  async function look(): Promise<void> {
    const now = whereAndWho();
    if (now === watched || document.hidden || !connection.welcome?.proactive) return;
    watched = now;
    const { rules }: DueRules = await (await post("page")).json();
    for (const { id, delay_seconds } of rules) {
      const isDue = (): boolean => whereAndWho() === now && !recall("sessionStorage", id);
      setTimeout(() => isDue() && run(id).catch(ignore), delay_seconds * 1000);
    }
  }

  setInterval(() => look().catch(ignore), LOOK_EVERY_MS);
}

/** Nobody asked for the message, so nobody is told that it did not come. */
function ignore(): void {}
