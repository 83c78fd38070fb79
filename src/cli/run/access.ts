import { z } from "zod";
import { label } from "../../api/common.js";
import { emailSchema } from "../../api/members.js";
import type { Plan } from "../../api/plans.js";
import type { Role } from "../../api/roles.js";
import { openExisting } from "../../store/existing.js";
import type { Store } from "../../store/store.js";
import { trustClock } from "../../store/trusted-time.js";
import { operatorIn } from "../../workspace/caller.js";
import { Problem } from "../../workspace/problem.js";
import { createWorkspace, defaultWorkspaceId, readWorkspace } from "../../workspace/settings/workspace.js";
import { resetPassword } from "../../workspace/team/accounts/passwords.js";
import { issueKey } from "../../workspace/team/keys.js";
import { invite } from "../../workspace/team/members/invitations.js";
import { ownersOf } from "../../workspace/team/members/owners.js";
import { setPlan } from "../../workspace/team/members/workspaces.js";
import { confirmAccess, listSuspended, type Suspended } from "../../workspace/team/suspension.js";
import { CommandError } from "../command-error.js";
import { locationOf, type StoreFlags, withStore } from "../store-options.js";
import { note, print, printJson } from "../terminal.js";

export interface WorkspaceFlags extends StoreFlags {
  workspace?: string;
}

export type KeyFlags = WorkspaceFlags & { name: string; role: Role };

export type InviteFlags = WorkspaceFlags & { role: Role; publicUrl: string };

export function runKeyCreate(flags: KeyFlags): Promise<void> {
  const wanted = { name: read(label, flags.name, "--name"), role: flags.role, visitor_assert: false };
  return beside(flags, async (store) => {
    print((await issueKey(store, operatorIn(await chosen(store, flags)), wanted)).key);
  });
}

export function runPasswordReset(email: string, flags: WorkspaceFlags): Promise<void> {
  const address = read(emailSchema, email, email);
  return inExisting(flags, async (store) => {
    print(await resetPassword(store, address, flags.workspace));
    note(`${address} is signed out everywhere, and can sign in with this password and then change it.`);
  });
}

export function runWorkspaceList(flags: StoreFlags & { json?: boolean }): Promise<void> {
  return inExisting(flags, async ({ db }) => {
    const rows = await db.selectFrom("workspaces").select(["id", "name", "plan"]).orderBy("id").execute();
    const workspaces = await Promise.all(rows.map(async (row) => ({ ...row, owners: await ownersOf(db, row.id) })));
    if (flags.json) return printJson(workspaces);
    for (const { id, plan, name, owners } of workspaces) print([id, plan.padEnd(9), name, ...owners].join("  "));
  });
}

export function runWorkspaceCreate(name: string, flags: StoreFlags & { plan: Plan }): Promise<void> {
  const checked = read(label, name, "The name");
  return inExisting(flags, async (store) => {
    // The oldest workspace is the operator's own: the setup link and `key create` must never lead into a customer's.
    await defaultWorkspaceId(store);
    print(await createWorkspace(store.db, checked, store.now(), flags.plan));
  });
}

export function runInvite(email: string, flags: InviteFlags): Promise<void> {
  const invitation = { email: read(emailSchema, email, email), role: flags.role };
  const publicUrl = read(z.url({ protocol: /^https?$/ }), flags.publicUrl, "--public-url").replace(/\/+$/, "");
  return inExisting(flags, async (store) => {
    print((await invite(store, operatorIn(await chosen(store, flags)), invitation, publicUrl)).url);
  });
}

export function runPlan(plan: Plan, flags: WorkspaceFlags): Promise<void> {
  return inExisting(flags, async (store) => {
    const id = await chosen(store, flags);
    await setPlan(store, id, plan);
    print(`${id} is on the ${plan} plan.`);
  });
}

export function runSuspendedList(flags: WorkspaceFlags & { json?: boolean }): Promise<void> {
  return inExisting(flags, async (store) => {
    const waiting = await suspendedIn(store, flags);
    if (flags.json) return printJson(waiting);
    for (const { id, workspace_id, role, name } of waiting) print([id, workspace_id, role.padEnd(7), name].join("  "));
    if (waiting.length === 0) note("No member or key is suspended.");
  });
}

export function runSuspendedConfirm(named: string[], flags: WorkspaceFlags & { all?: boolean }): Promise<void> {
  if (named.length > 0 === Boolean(flags.all))
    throw new CommandError("Give either ids from `splicebox suspended list`, or --all.");
  return inExisting(flags, async (store) => {
    const waiting = await suspendedIn(store, flags);
    for (const { kind, id, workspace_id, name } of flags.all ? waiting : named.map((one) => oneOf(waiting, one))) {
      await confirmAccess(store, operatorIn(workspace_id), kind, id);
      print(`Confirmed the ${kind} ${name}.`);
    }
  });
}

async function suspendedIn({ db }: Store, { workspace }: WorkspaceFlags): Promise<Suspended[]> {
  if (workspace) await readWorkspace(db, workspace);
  return (await listSuspended(db)).filter(({ workspace_id }) => !workspace || workspace_id === workspace);
}

function oneOf(waiting: Suspended[], named: string): Suspended {
  const [found, another] = waiting.filter(
    ({ kind, id, name }) => id === named || (kind === "member" && name === named.toLowerCase()),
  );
  if (found && !another) return found;
  const cause = found ? "is a member of several workspaces. Give an id" : "is not suspended. Choose";
  throw new CommandError(`${named} ${cause} from \`splicebox suspended list\`. Nothing was confirmed.`);
}

export function runClockConfirm(flags: StoreFlags): Promise<void> {
  return inExisting(flags, async ({ transaction, now }) => {
    await transaction((tx) => trustClock(tx, now()));
    print(`The time is taken to be ${new Date(now()).toISOString()}. Servers delete old data by it within an hour.`);
  });
}

async function chosen(store: Store, { workspace }: WorkspaceFlags): Promise<string> {
  return workspace ?? defaultWorkspaceId(store);
}

function read(schema: z.ZodType<string>, text: string, what: string): string {
  const { data, error } = schema.safeParse(text);
  if (error) throw new CommandError(`${what}: ${error.issues[0]?.message}`);
  return data;
}

/** A mistyped folder must not become a new, empty store. */
async function inExisting(flags: StoreFlags, work: (store: Store) => Promise<void>): Promise<void> {
  await (await openExisting(locationOf(flags), "beside")).close();
  await beside(flags, work);
}

function beside(flags: StoreFlags, work: (store: Store) => Promise<void>): Promise<void> {
  return withStore(flags, "beside", work).catch((error) => {
    throw error instanceof Problem ? new CommandError(error.message) : error;
  });
}
