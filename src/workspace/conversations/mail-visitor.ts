import { type Mail, sendMail } from "../send-mail.js";
import type { Services } from "../services.js";
import { currentWorkspace } from "../settings/current.js";
import type { Conversation } from "./conversation.js";
import { agentOrDefault } from "./turns/assistant.js";

/** Gives whether the operator's mail server took it. `{}` in the subject stands for the name of the business. */
export async function mailVisitor(
  services: Services,
  { workspace_id, agent_id }: Pick<Conversation, "workspace_id" | "agent_id">,
  { to, subject, text }: Mail,
): Promise<boolean> {
  const workspace = await currentWorkspace(services, workspace_id);
  const { widget } = (await agentOrDefault(services, workspace, agent_id)).agent;
  const named = subject.replace("{}", () => widget.name ?? workspace.name);
  try {
    await sendMail(services, { to, subject: named, text, headers: { "Auto-Submitted": "auto-generated" } });
    return true;
  } catch (error) {
    services.log.warn(
      { workspaceId: workspace_id, code: (error as { code?: string }).code },
      "mail to a visitor failed",
    );
    return false;
  }
}
