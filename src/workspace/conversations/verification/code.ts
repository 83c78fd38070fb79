import { randomInt } from "node:crypto";
import { domainToASCII } from "node:url";
import type { Visitor } from "../../../protocol/visitor.js";
import { countUse } from "../../../store/rate-limit.js";
import type { Store } from "../../../store/store.js";
import { MINUTE_MS } from "../../limits.js";
import type { Change } from "../change.js";
import { visitorOf } from "../conversation.js";
import { identifyVisitor } from "../identity.js";
import type { Setting } from "../sender.js";
import { type Arrival, type Thread, updateThread } from "../thread.js";
import { advanceWaiting } from "../waiting.js";

export const CODE_TASK = "verification";

const IDLE_MS = 30 * MINUTE_MS;
const CODE_MS = 10 * MINUTE_MS;
const TRIES = 3;
const HOUR_MS = 60 * MINUTE_MS;

export function isCodeOf({ vault }: Store, { id, code }: Thread, given: string): boolean {
  return vault.digest(`code ${id}`, given) === code;
}

function isLive({ now }: Store, { sealed, code, code_until, tries_left }: Thread): boolean {
  return sealed !== null && code !== null && tries_left > 0 && code_until > now();
}

/** Whether a code is on its way, or one has been mailed that still works. */
export function awaitsCode(store: Store, thread: Thread): boolean {
  return thread.step === "mailing" || isLive(store, thread);
}

/** A code can only add an address to an identity. To swap one would make the conversation somebody else's. */
export function wouldHelp({ services, conversation }: Pick<Change, "services" | "conversation">): boolean {
  const visitor = visitorOf(conversation);
  return !!services.settings.smtpUrl && !(visitor?.verified && visitor.email);
}

/**
 * Has a code mailed, unless too many have been asked for. Any earlier code dies here, so that none can prove an address
 * that it was not sent to.
 */
export async function requestCode(change: Change, thread: Thread, arrival: Arrival, email: string): Promise<boolean> {
  const { vault, scheduler } = change.services.store;
  if (!(await mayRequest(change, thread, arrival, email))) return false;
  await updateThread(change, thread, { sealed: vault.seal("threads", thread.id, email), code: null });
  await advanceWaiting(change, [{ role: "server", did: "take_address" }]);
  await scheduler.wake(change.tx, CODE_TASK, thread.id);
  return true;
}

async function mayRequest({ services, tx }: Change, { id }: Thread, arrival: Arrival, email: string): Promise<boolean> {
  const { vault, now } = services.store;
  const { limits } = services.settings;
  // Many mail servers put a.nn+1@ and ann+2@ into one mailbox.
  const [local = "", domain = ""] = email.split("@");
  const mailbox = `${local.replace(/\+.*|\./g, "")}@${domainToASCII(domain)}`;
  const allowances = [
    [id, limits.visitor_codes_per_hour, HOUR_MS],
    [arrival.address, limits.address_codes_per_hour, HOUR_MS],
    [mailbox, limits.mailbox_codes_per_hour, HOUR_MS],
    [mailbox, limits.mailbox_codes_per_day, 24 * HOUR_MS],
  ] as const;
  for (const [whose, limit, windowMs] of allowances) {
    const key = vault.digest("codes", `${arrival.workspaceId} ${windowMs} ${whose}`);
    if (whose && (await countUse(tx, { key, limit, windowMs }, now())) > 0) return false;
  }
  return true;
}

/** It is made just before it is mailed, and so never has to be stored in a form that can be read. */
export async function makeCode(change: Change, thread: Thread): Promise<string> {
  const { vault, now } = change.services.store;
  const code = String(randomInt(1_000_000)).padStart(6, "0");
  const digest = vault.digest(`code ${thread.id}`, code);
  await updateThread(change, thread, { code: digest, code_until: now() + CODE_MS, tries_left: TRIES });
  return code;
}

/** Uses one try. For the right code, gives the turn that answers the waiting message. */
export async function tryCode(
  change: Change,
  thread: Thread,
  code: string,
  setting: Setting,
): Promise<string | undefined> {
  const { store } = change.services;
  const { id, sealed } = thread;
  if (!sealed || !isLive(store, thread)) return undefined;
  if (!isCodeOf(store, thread, code))
    return void (await updateThread(change, thread, { tries_left: thread.tries_left - 1 }));
  const visitor = withEmail(change, store.vault.open("threads", id, sealed));
  await updateThread(change, thread, { sealed: null, proven_until: store.now() + IDLE_MS });
  return identifyVisitor(change, visitor, setting);
}

/** It adds to what the channel has proven, and takes the place of what was only claimed. */
function withEmail({ conversation }: Change, email: string): Visitor {
  const known = visitorOf(conversation);
  const identitySource = conversation.channel === "website" ? "widget_otp" : "email_otp";
  return { ...(known?.verified ? known : { id: email }), verified: true, email, identitySource };
}

/** A code's proof lasts for a while after each message. */
export async function renewProof(change: Change, thread: Thread): Promise<void> {
  if (thread.proven_until) await updateThread(change, thread, { proven_until: change.services.store.now() + IDLE_MS });
}
