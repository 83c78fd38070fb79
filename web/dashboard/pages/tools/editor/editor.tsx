import "./editor.css";
import { MessageSquare } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { ToolView } from "../../../../../src/api/tools.js";
import { path } from "../../../api/client.js";
import { queryClient } from "../../../api/queries.js";
import { Form } from "../../../form/form.js";
import { type FormState, useForm } from "../../../form/use-form.js";
import { LinkButton } from "../../../kit/button.js";
import { Time } from "../../../kit/format.js";
import { Page } from "../../../kit/page.js";
import { Badge, Notice } from "../../../kit/status.js";
import { useConfirmHosts } from "../../../session/editor-hosts.js";
import { useCan } from "../../../session/me.js";
import { causeOfPause, draftOf, requireOwnershipCheck } from "../audiences.js";
import { BLANK, type Draft, titleOf } from "../draft.js";
import { useHandover } from "../handover.js";
import { PlanNotice } from "../plan-notice.js";
import { bodyOf, confirmTyped, secretPathsOf } from "../secrets.js";
import { Sections } from "../sections/sections.js";
import { TestPane } from "../test/test-pane.js";
import { TesterContext, useNewTester } from "../test/tester.js";
import { ToolMenu } from "../tool-menu.js";
import { useCarriedTranslations } from "../translations.js";
import { NewerRevision } from "./newer-revision.js";
import { createTool, replaceTool } from "./save.js";
import { SaveBar } from "./save-bar.js";
import { useFindings } from "./use-findings.js";

/** The form holds the definition itself, so a save loses no field, whether or not it is on screen. */
export default function Editor({ stored }: { stored?: ToolView }): ReactNode {
  const [, navigate] = useLocation();
  const canEdit = useCan("agent:update");
  const handover = useHandover();
  const confirmHosts = useConfirmHosts();
  const plainForm: FormState<Draft> = useForm<Draft, ToolView>({
    initial: stored ? draftOf(stored) : BLANK,
    start: handover?.values,
    draft: `tool:${stored?.name ?? ""}`,
    secrets: secretPathsOf,
    async submit(draft) {
      const { tool, secrets } = bodyOf(draft);
      await requireOwnershipCheck(tool, secrets);
      await confirmTyped(plainForm, confirmHosts);
      return stored ? replaceTool(draft) : createTool(draft);
    },
    stored: draftOf,
    done: stored ? "Saved" : "Tool created",
    onSaved(saved) {
      const address = path`/tools/${saved.name}`;
      queryClient.setQueryData([address, undefined], saved);
      if (!stored) navigate(address, { replace: true });
    },
  });
  const form = useCarriedTranslations(plainForm);
  const tester = useNewTester(form, confirmHosts, handover?.example);
  const { linted, warnings } = useFindings(form.values);

  function leaveDeleted(): void {
    form.forget();
    navigate("/tools", { replace: true });
  }

  return (
    <Page
      width="wide"
      back={{ href: "/tools", label: "Tools" }}
      title={stored ? titleOf(stored) : "New tool"}
      badge={(stored?.enabled === false || stored?.paused_reason) && <Badge>Paused</Badge>}
      description={
        stored ? (
          <>
            Revision {stored.revision}, saved by {stored.updated_by} <Time at={stored.updated_at} />
          </>
        ) : (
          "Only the first four sections are needed."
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
      {stored?.paused_reason && (
        <Notice tone="warning" title="Paused until you fix what is marked below, and save">
          {causeOfPause(stored.paused_reason)}
        </Notice>
      )}
      {!canEdit && <Notice>Your role can look at tools, but cannot change or test them.</Notice>}
      {handover?.notes?.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      <TesterContext value={tester}>
        <div className="editor">
          <Form form={form} readOnly={!canEdit} warnings={warnings}>
            <Sections form={form} tested={tester.test?.real} linted={linted} />
            {canEdit && (
              <SaveBar form={form} isNew={!stored}>
                {stored && <NewerRevision form={form} stored={draftOf(stored)} />}
              </SaveBar>
            )}
          </Form>
          {canEdit && <TestPane />}
        </div>
      </TesterContext>
    </Page>
  );
}
