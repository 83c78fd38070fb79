import type { ReactNode } from "react";
import { type Grant, ROLES, type Role } from "../../../../src/api/roles.js";
import { useField } from "../../form/context.js";
import { CheckField, RadioField } from "../../form/fields.js";
import { sentenceCase } from "../../kit/format.js";
import { Badge } from "../../kit/status.js";
import { useMe } from "../../session/me.js";

const ABILITIES: Record<Role, string> = {
  owner: "Can do everything, including members, webhooks and settings.",
  editor: "Can build and test tools, knowledge and agents, and work in the inbox.",
  support: "Can read and answer conversations in the inbox, but not change the set-up.",
  viewer: "Can see the set-up and the activity, but no conversations.",
};

/** Offers the member's own role and those below it. */
export function RoleField(): ReactNode {
  const { value = "viewer" } = useField<Role>("role");
  const offered = ROLES.slice(ROLES.indexOf(useMe().role));
  const options = Object.fromEntries(offered.map((role) => [role, sentenceCase(role)]));
  return <RadioField name="role" label="Role" options={options} hint={ABILITIES[value]} />;
}

export function VisitorAssertField(): ReactNode {
  return (
    <CheckField
      name="visitor_assert"
      label="May act as any visitor"
      hint="This shows any customer's data through your tools. Each use is logged."
    />
  );
}

export function GrantBadges({ role, visitor_assert }: Grant): ReactNode {
  return (
    <div className="row">
      <Badge tone={role === "owner" ? "accent" : "neutral"}>{sentenceCase(role)}</Badge>
      {visitor_assert && role !== "owner" && <Badge tone="warning">Acts as visitors</Badge>}
    </div>
  );
}
