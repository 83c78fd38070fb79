import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import type { Page } from "../../../../src/api/common.js";
import { useAll, useApi } from "../../api/queries.js";
import { LinkButton } from "../../kit/button.js";
import { Skeleton } from "../../kit/loaded.js";
import { Panel } from "../../kit/page.js";
import { NEW_TOOL } from "../tools/handover.js";

/** Each step is ticked by what the workspace holds, so it is the same for every member and cannot go stale. */
export function Checklist(): ReactNode {
  const agents = useAll<AgentView>("/agents");
  const tools = useApi<Page<unknown>>("/tools", { query: { limit: 1 } });
  const tries = useApi<Page<unknown>>("/conversations", { query: { origin: "playground", limit: 1 } });
  if (agents.isPending || tools.isPending || tries.isPending) return <Skeleton />;

  const steps = [
    {
      title: "Connect a model",
      about: "OpenAI, Anthropic, Gemini, another provider or your own. Until then, the built-in engine answers.",
      href: "/agents",
      action: "Connect",
      done: agents.data?.some(({ answered_by }) => answered_by !== "engine"),
    },
    {
      title: "Add a tool",
      about: "Paste a cURL command, and the assistant can answer from your API.",
      href: NEW_TOOL,
      action: "Add a tool",
      done: Boolean(tools.data?.data.length),
    },
    {
      title: "Try it",
      about: "Chat as a visitor, and see why each tool was or was not called.",
      href: "/playground",
      action: "Open the Playground",
      done: Boolean(tries.data?.data.length),
    },
    {
      title: "Install the widget",
      about: "Name your site, and add one script tag to it.",
      href: "/install",
      action: "Install",
      done: agents.data?.some(({ widget }) => widget.allowed_origins.length > 0),
    },
  ];
  const next = steps.find(({ done }) => !done);
  if (!next) return null;

  return (
    <Panel
      flush
      title="Get started"
      actions={
        <span className="hint">
          {steps.filter(({ done }) => done).length} of {steps.length} done
        </span>
      }
    >
      <ol className="plain-list">
        {steps.map((step, index) => (
          <li key={step.title} className="home-step">
            <span className="avatar" data-tone={step.done ? "success" : "neutral"}>
              {step.done ? <Check role="img" aria-label="Done" /> : index + 1}
            </span>
            <div>
              <strong>{step.title}</strong>
              <p className="muted">{step.about}</p>
            </div>
            {!step.done && (
              <LinkButton href={step.href} variant={step === next ? "primary" : undefined}>
                {step.action}
              </LinkButton>
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
