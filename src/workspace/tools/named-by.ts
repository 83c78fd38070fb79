import type { AgentDefinition } from "../../api/agents.js";
import type { Tx } from "../../store/database.js";
import { readDefinitions, refuseInUse } from "../definitions.js";

/** Refuses to delete a tool that a proactive rule or a handoff needs, since nobody would see those stop working. */
export async function refuseNamedTools(
  tx: Tx,
  workspaceId: string,
  { tools, leavingScreens = [] }: { tools: string[]; leavingScreens?: string[] },
): Promise<void> {
  const screens = await readDefinitions(tx, "screens", workspaceId);
  const agents = await tx
    .selectFrom("agents")
    .select(["name", "definition"])
    .where("workspace_id", "=", workspaceId)
    .orderBy("id")
    .execute();
  const uses = [
    ...screens
      .filter(({ name }) => !leavingScreens.includes(name))
      .map(({ name, proactive }) => ({ user: `a rule of the screen ${name}`, of: proactive.map(({ tool }) => tool) })),
    ...agents.map(({ name, definition }) => {
      const { handoff }: AgentDefinition = JSON.parse(definition);
      return { user: `the handoff of the agent ${name}`, of: [handoff.ticket_tool] };
    }),
  ];
  for (const tool of tools) {
    refuseInUse(
      tool,
      uses.flatMap(({ user, of }) => (of.includes(tool) ? user : [])),
    );
  }
}
