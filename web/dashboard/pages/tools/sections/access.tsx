import type { ReactNode } from "react";
import { effectOf } from "../../../../../src/protocol/effect.js";
import { useNames } from "../../../api/use-names.js";
import { CHANNEL_NAMES } from "../../../conversation/names.js";
import { CheckField, CheckListField, RadioField, SelectField } from "../../../form/fields.js";
import { NumberField } from "../../../form/parsed-fields.js";
import type { SectionProps } from "../draft.js";

const { test: _, mcp: __, ...VISITOR_CHANNELS } = CHANNEL_NAMES;
const CHANNELS = { ...VISITOR_CHANNELS, api: "HTTP API", mcp: "MCP and HTTP API" };

export function Access({ form }: SectionProps): ReactNode {
  const tool = form.values;
  const writes = effectOf(tool) === "write";
  const agents = useNames("/agents");
  const screens = { ...useNames("/screens"), ...Object.fromEntries(tool.screens?.map((name) => [name, name]) ?? []) };

  function setScope(scope: string): void {
    form.set("scope", scope);
    form.set("screens", scope === "screen" ? form.base.screens : undefined);
  }

  return (
    <>
      <CheckListField
        name="channels"
        label="Channels"
        options={CHANNELS}
        whenAbsent={Object.keys(CHANNELS).filter((channel) => !writes || channel !== "mcp")}
        hint={writes && "An MCP client makes this change with no approval, so it gets the tool only if you tick MCP."}
      />
      <RadioField
        name="scope"
        label="Where on your site"
        fallback="global"
        options={{ global: "Everywhere", screen: "On some screens" }}
        onChange={setScope}
      />
      {(tool.scope === "screen" || tool.screens) && (
        <CheckListField
          name="screens"
          label="Screens"
          options={screens}
          hint={Object.keys(screens).length === 0 && "There are none yet. Add one on the Screens page."}
        />
      )}
      <div className="columns">
        <SelectField name="agent" label="Agent" options={{ "": "Every agent", ...agents }} />
        <NumberField name="timeout_ms" label="Timeout, in ms" placeholder="8000" />
        <NumberField name="concurrency" label="Calls at once" placeholder="8" />
      </div>
      <CheckField
        name="pinned"
        label="Always offer it to the model"
        hint="The model sees 12 tools at a time, chosen for each message. This one is always among them."
      />
      <CheckField
        name="enabled"
        label="Active"
        fallback
        hint="A paused tool can be tested, but the assistant does not use it."
      />
    </>
  );
}
