import { BadgeCheck, UserRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import type { ScreenView } from "../../../../src/api/screens.js";
import { useAll } from "../../api/queries.js";
import { CHANNEL_NAMES } from "../../conversation/names.js";
import { Button } from "../../kit/button.js";
import { Select } from "../../kit/filters.js";
import type { Setup } from "./setup.js";
import { VisitorDialog } from "./visitor-dialog.js";

interface SetupBarProps {
  setup: Setup;
  visitor: string;
  onChange(setup: Setup): void;
}

export function SetupBar({ setup, visitor, onChange }: SetupBarProps): ReactNode {
  const { start, setting } = setup;
  const [choosing, setChoosing] = useState(false);
  const agents = useAll<AgentView>("/agents").data ?? [];
  const screens = useAll<ScreenView>("/screens").data ?? [];
  return (
    <div className="pane-header playground-setup">
      <Button icon={start.visitor?.verified ? BadgeCheck : UserRound} onClick={() => setChoosing(true)}>
        <span className="visually-hidden">Chat as: </span>
        <span className="truncate">{visitor}</span>
      </Button>
      <Select
        label="Channel"
        options={CHANNEL_NAMES}
        value={start.channel}
        onChange={(channel) => onChange({ setting, start: { ...start, channel } })}
      />
      {(screens.length > 0 || setting.screen) && (
        <Select
          label="Screen"
          options={{ "": "No screen", ...Object.fromEntries(screens.map(({ name }) => [name, `On ${name}`])) }}
          value={setting.screen ?? ""}
          onChange={(screen) => onChange({ start, setting: { ...setting, screen: screen || undefined } })}
        />
      )}
      {(agents.length > 1 || start.agent) && (
        <Select
          label="Agent"
          options={Object.fromEntries(agents.map((agent) => [agent.default ? "" : agent.id, `Agent: ${agent.name}`]))}
          value={start.agent ?? ""}
          onChange={(agent) => onChange({ setting, start: { ...start, agent: agent || undefined } })}
        />
      )}
      {choosing && <VisitorDialog setup={setup} onChange={onChange} onClose={() => setChoosing(false)} />}
    </div>
  );
}
