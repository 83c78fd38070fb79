import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Trace, WithheldTool } from "../../../../src/protocol/trace.js";
import { path } from "../../api/client.js";
import { matches, SearchBox } from "../../kit/filters.js";
import { Badge } from "../../kit/status.js";

const SHOWN = 12;

const WITHHELD: Record<WithheldTool["reason"], [why: string, fix: string]> = {
  unverified: ["the visitor is not verified", "Offered once the visitor has proven who they are."],
  paused: ["paused", "Resume it in Tools, or try it on the Test channel."],
  channel: ["not for this channel", "Tick this channel under the tool's Access and channels."],
  screen: ["not for this screen", "Offered only on the screens in the tool's scope."],
  agent: ["for another agent", "Change the agent under the tool's Access and channels."],
  no_slot: ["twelve others fit better", "Sharpen its description, or add an example like this message."],
};

function Names({ names, linked }: { names: string[]; linked?: boolean }): ReactNode {
  return (
    <p className="trace-names">
      {names.slice(0, SHOWN).map((name) => (
        <code key={name}>{linked ? <Link href={path`/tools/${name}`}>{name}</Link> : name}</code>
      ))}
      {names.length > SHOWN && <span className="hint">and {names.length - SHOWN} more</span>}
    </p>
  );
}

/** Which tools the assistant could see, and why it could not see the rest. */
export function Tools({ trace: { bound, withheld } }: { trace: Trace }): ReactNode {
  const [search, setSearch] = useState("");
  const offered = bound.filter((name) => matches(search, name));
  const hidden = withheld.filter(({ tool }) => matches(search, tool));
  return (
    <>
      {bound.length + withheld.length > SHOWN && <SearchBox label="Find a tool" value={search} onChange={setSearch} />}
      {Object.entries(WITHHELD).map(([reason, [why, fix]]) => {
        const names = hidden.filter((each) => each.reason === reason).map(({ tool }) => tool);
        return (
          names.length > 0 && (
            <div key={reason} className="trace-group">
              <Badge tone="warning">Withheld: {why}</Badge>
              <Names names={names} linked />
              <p className="hint">{fix}</p>
            </div>
          )
        );
      })}
      {offered.length > 0 && (
        <div className="trace-group">
          <Badge tone="success">Offered</Badge>
          <Names names={offered} />
        </div>
      )}
      {offered.length + hidden.length === 0 && (
        <p className="hint">{search ? "No tool had this name at the time." : "No tools were offered in this turn."}</p>
      )}
    </>
  );
}
