import "./editor.css";
import { MessageSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { ToolView } from "../../../../../src/api/tools.js";
import { path } from "../../../api/client.js";
import { queryClient } from "../../../api/queries.js";
import { Form } from "../../../form/form.js";
import { useForm } from "../../../form/use-form.js";
import { LinkButton } from "../../../kit/button.js";
import { Time } from "../../../kit/format.js";
import { Page } from "../../../kit/page.js";
import { Badge, Notice } from "../../../kit/status.js";
import { useCan } from "../../../session/me.js";
import { BLANK, type Draft, titleOf } from "../draft.js";
import { useHandover } from "../handover.js";
import { PlanNotice } from "../plan-notice.js";
import { secretPathsOf } from "../secrets.js";
import { Sections } from "../sections/sections.js";
import { lastTests } from "../test/last-tests.js";
import { TestPane } from "../test/test-pane.js";
import { ToolMenu } from "../tool-menu.js";
import { NewerRevision } from "./newer-revision.js";
import { createTool, replaceTool } from "./save.js";
import { SaveBar } from "./save-bar.js";
import { useFindings } from "./use-findings.js";

/** The form holds the definition itself, so a save loses no field, whether or not it is on screen. */
export default function Editor({ stored }: { stored?: ToolView }): ReactNode {
  const [, navigate] = useLocation();
  const canEdit = useCan("agent:update");
  const handover = useHandover();
  const [test, setTest] = useState(stored && lastTests.get(stored.name));
  const form = useForm<Draft, ToolView>({
    initial: stored ?? BLANK,
    start: handover?.values,
    draft: `tool:${stored?.name ?? ""}`,
    secrets: secretPathsOf,
    submit: stored ? replaceTool : createTool,
    stored: (saved) => saved,
    done: stored ? "Saved" : "Tool created",
    onSaved(saved) {
      const address = path`/tools/${saved.name}`;
      queryClient.setQueryData([address, undefined], saved);
      if (!stored) navigate(address, { replace: true });
    },
  });
  const findings = useFindings(form.values);

  function leaveDeleted(): void {
    form.forget();
    navigate("/tools", { replace: true });
  }

  return (
    <Page
      width="wide"
      back={{ href: "/tools", label: "Tools" }}
      title={stored ? titleOf(stored) : "New tool"}
      badge={stored?.enabled === false && <Badge>Paused</Badge>}
      description={
        stored ? (
          <>
            Revision {stored.revision}, saved by {stored.updated_by} <Time at={stored.updated_at} />
          </>
        ) : (
          "Only the first three sections are needed."
        )
      }
      actions={
        stored && (
          <>
            {canEdit && (
              <LinkButton href="/playground" icon={MessageSquare}>
                Try in the Playground
              </LinkButton>
            )}
            <ToolMenu tool={stored} onDeleted={leaveDeleted} />
          </>
        )
      }
    >
      <PlanNotice />
      {!canEdit && <Notice>Your role can look at tools, but cannot change or test them.</Notice>}
      {handover?.notes?.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <div className="editor">
        <Form form={form} readOnly={!canEdit} warnings={findings}>
          <Sections form={form} tested={test?.result} />
          {canEdit && (
            <SaveBar form={form} isNew={!stored}>
              {stored && <NewerRevision form={form} stored={stored} />}
            </SaveBar>
          )}
        </Form>
        {canEdit && <TestPane toolForm={form} example={handover?.example} test={test} onTest={setTest} />}
      </div>
    </Page>
  );
}
