import type { ReactNode } from "react";
import { useLocation, useParams } from "wouter";
import { Page } from "../../kit/page.js";
import { Tabs } from "../../kit/tabs.js";
import { useCan } from "../../session/me.js";
import { FindVisitor } from "../personal-data/find-visitor.js";
import { Account } from "./account.js";
import { Departure } from "./departure.js";
import { PlanUse } from "./plan-use.js";
import { WorkspaceForm } from "./workspace-form.js";
import "./settings.css";

const TABS = { workspace: "Workspace", plan: "Plan and usage", account: "Your account" };

export default function Settings(): ReactNode {
  const [, navigate] = useLocation();
  const { tab: asked = "" } = useParams();
  const canManage = useCan("workspace:manage");
  const tab = Object.hasOwn(TABS, asked) ? asked : "workspace";
  return (
    <Page title="Settings" description="The workspace, its plan, and your own account." width="narrow">
      <Tabs<string> label="Settings" tabs={TABS} value={tab} onChange={(key) => navigate(`/settings/${key}`)}>
        {tab === "workspace" && (
          <>
            <WorkspaceForm />
            {canManage && <FindVisitor />}
            <Departure />
          </>
        )}
        {tab === "plan" && <PlanUse />}
        {tab === "account" && <Account />}
      </Tabs>
    </Page>
  );
}
