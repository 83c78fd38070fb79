import { Argument, Command, Option } from "commander";
import { PLANS, type Plan } from "../../api/plans.js";
import { ROLES } from "../../api/roles.js";
import { examples } from "../options.js";
import type { InviteFlags, KeyFlags, WorkspaceFlags } from "../run/access.js";
import { type StoreFlags, storeOptions } from "../store-options.js";

const run = (): Promise<typeof import("../run/access.js")> => import("../run/access.js");
const workspace = (): Option =>
  new Option("--workspace <id>", "from `splicebox workspace list`; the oldest by default");
const role = (): Option => new Option("--role <role>", "what it may do").choices(ROLES).default("owner");

function group(name: string, description: string, commands: [Command, string][]): Command {
  const parent = new Command(name).description(description);
  for (const [command, example] of commands) {
    parent.addCommand(storeOptions(command).addHelpText("after", examples(example)));
  }
  return parent.addHelpText("after", examples(...commands.map(([, example]) => example)));
}

const createKey = new Command("create")
  .description("Print a new API key. It is shown only this once.")
  .option("--name <name>", "how lists and the audit log name it", "Command line")
  .addOption(role())
  .addOption(workspace())
  .action(async (flags: KeyFlags) => (await run()).runKeyCreate(flags));

const resetPassword = new Command("reset")
  .description("Print a new password for a member, and sign them out everywhere.")
  .argument("<email>", "the member's address")
  .option("--workspace <id>", "chooses among several accounts with this address")
  .action(async (email: string, flags: WorkspaceFlags) => (await run()).runPasswordReset(email, flags));

const list = new Command("list")
  .description("List every workspace with its plan and owners.")
  .option("--json", "print them as JSON")
  .action(async (flags: StoreFlags) => (await run()).runWorkspaceList(flags));

const create = new Command("create")
  .description("Make an empty workspace, and print its id.")
  .argument("<name>", "its name")
  .addOption(new Option("--plan <plan>", "how many tools it may have").choices(PLANS).default("unlimited"))
  .action(async (name: string, flags: StoreFlags & { plan: Plan }) => (await run()).runWorkspaceCreate(name, flags));

const invite = new Command("invite")
  .description("Print a link with which someone joins a workspace.")
  .argument("<email>", "their address")
  .addOption(
    new Option("--public-url <url>", "where people reach the server").env("SPLICEBOX_PUBLIC_URL").makeOptionMandatory(),
  )
  .addOption(role())
  .addOption(workspace())
  .action(async (email: string, flags: InviteFlags) => (await run()).runInvite(email, flags));

const plan = new Command("plan")
  .description("Put a workspace on a plan. Tools beyond it are kept, but not offered.")
  .addArgument(new Argument("<plan>", "how many tools it may have").choices(PLANS))
  .addOption(workspace())
  .action(async (chosen: Plan, flags: WorkspaceFlags) => (await run()).runPlan(chosen, flags));

const confirmClock = new Command("confirm")
  .description("Say that this machine's clock is right, so that old data is deleted by it without the wait of 7 days.")
  .action(async (flags: StoreFlags) => (await run()).runClockConfirm(flags));

const listSuspended = new Command("list")
  .description("List the members and keys that a restore has suspended.")
  .option("--workspace <id>", "only this workspace's")
  .option("--json", "print them as JSON")
  .action(async (flags: WorkspaceFlags) => (await run()).runSuspendedList(flags));

const confirmSuspended = new Command("confirm")
  .description("Let suspended members and keys work again. Leave out any that lost access after the backup.")
  .argument("[ids...]", "from `splicebox suspended list`; a member's address works too")
  .option("--all", "every one of them")
  .option("--workspace <id>", "only this workspace's")
  .action(async (ids: string[], flags: WorkspaceFlags) => (await run()).runSuspendedConfirm(ids, flags));

export const suspendedCommand: Command = group("suspended", "confirm members and keys after a restore", [
  [listSuspended, "splicebox suspended list"],
  [confirmSuspended, "splicebox suspended confirm ada@example.com KEY_ID"],
]);

export const keyCommand: Command = group("key", "make API keys for the server", [
  [createKey, "export SPLICEBOX_API_KEY=$(splicebox key create)"],
]);

export const passwordCommand: Command = group("password", "reset a member's lost password", [
  [resetPassword, "splicebox password reset ada@example.com"],
]);

export const clockCommand: Command = group("clock", "confirm the time after a long downtime", [
  [confirmClock, "splicebox clock confirm"],
]);

export const workspaceCommand: Command = group("workspace", "host workspaces for others, and set their plans", [
  [list, "splicebox workspace list"],
  [create, 'splicebox workspace create "Acme" --plan growth'],
  [invite, "splicebox workspace invite ada@example.com --workspace ID --public-url https://help.example.com"],
  [plan, "splicebox workspace plan pro --workspace ID"],
]);
