import type { ScreenDefinition } from "../../api/screens.js";
import { definitionIn, type ToolDraft, type ToolFindings } from "../../api/tools.js";
import { lintTool } from "../../lint/index.js";
import type { Remarks, Rules, ToolSet } from "../../lint/rule.js";
import { linkTool } from "../../tool/link.js";
import { undecidedIssues } from "../../tool/money.js";
import type { Caller } from "../caller.js";
import { readDefinitions } from "../definitions.js";
import { Problem } from "../problem.js";
import type { Services } from "../services.js";
import { checkSentDraft, parseDraft, refuseIssues, storedAs, toolsByName } from "./check-draft.js";
import { showAccess } from "./stored-tool.js";
import { toolsFor } from "./workspace-tools.js";

type Names = Record<"events" | "agents", string[]>;

const workspaceRules: Rules<ToolSet & Names & { screens: ScreenDefinition[] }> = {
  *"unknown-screen"({ definition }, { screens }): Remarks {
    for (const [index, screen] of (definition.screens ?? []).entries()) {
      if (!screens.some(({ name }) => name === screen))
        yield [`screens.${index}`, `There is no screen named ${screen}.`];
    }
  },

  *"screen-argument"({ definition, parameters }, { screens }): Remarks {
    for (const { name: screen, proactive } of screens) {
      const sent = proactive.flatMap((rule) => (rule.tool === definition.name ? Object.keys(rule.arguments) : []));
      for (const lost of sent.filter((name) => !parameters.some((parameter) => parameter.name === name)))
        yield [
          "parameters",
          `A rule of the screen ${screen} sends ${lost}, which is not a parameter. Change that rule too.`,
        ];
    }
  },

  *"unknown-event"({ definition: { emits_event } }, { events }): Remarks {
    if (emits_event && !events.includes(emits_event)) yield ["emits_event", `There is no event named ${emits_event}.`];
  },

  *"unknown-agent"({ definition: { agent } }, { agents }): Remarks {
    if (agent && !agents.includes(agent)) yield ["agent", `There is no agent named ${agent}, so none is offered this.`];
  },
};

/** What would stop this draft from being saved, or else what is likely to go wrong with it. */
export async function lintDraft(services: Services, caller: Caller, draft: ToolDraft): Promise<ToolFindings> {
  const tools = await toolsFor(services, caller);
  const namesIn = async (table: keyof Names): Promise<string[]> => {
    const query = services.store.db.selectFrom(table).select("name").where("workspace_id", "=", caller.workspaceId);
    return (await query.execute()).map(({ name }) => name);
  };
  try {
    const tool = checkSentDraft(services, tools, draft);
    refuseIssues(undecidedIssues(tool, toolsByName(tools), draft.tool));
    const others = toolsByName(tools);
    others.delete(tool.definition.name);
    const names = {
      screens: await readDefinitions(services.store.db, "screens", caller.workspaceId),
      events: await namesIn("events"),
      agents: await namesIn("agents"),
    };
    const linked = linkTool(tool, others);
    const findings = lintTool(linked, { tools: [...others.values(), linked], ...names }, workspaceRules);
    return { findings, ...showAccess(tool, others) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const { tool } = parseDraft(services, tools, definitionIn(draft.tool), storedAs(tools, draft.tool), draft.secrets);
    return {
      findings: error.issues.map((issue) => ({ severity: "error", rule: "invalid", ...issue })),
      ...(tool && showAccess(tool, toolsByName(tools))),
    };
  }
}
