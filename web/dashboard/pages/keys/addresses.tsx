import type { ReactNode } from "react";
import type { WebsiteView } from "../../../../src/api/website.js";
import { useApi } from "../../api/queries.js";
import { CodeBlock, CopyField } from "../../kit/copy.js";
import { Loaded } from "../../kit/loaded.js";
import { Disclosure, Panel } from "../../kit/page.js";

export function Addresses(): ReactNode {
  const website = useApi<WebsiteView>("/website");
  return (
    <Panel title="Where to use a key" description="Send it as a bearer token in the Authorization header.">
      <Loaded query={website}>
        {({ script_url }) => {
          // The script is at the server's public address, which may not be the one that this tab uses.
          const at = (path: string): string => new URL(path, script_url).href;
          const splicebox = { type: "http", url: at("mcp"), headers: { Authorization: "Bearer YOUR_KEY" } };
          return (
            <>
              <div className="columns">
                <CopyField label="HTTP API" value={at("api/v1")} hint="Everything that this dashboard does." />
                <CopyField
                  label="MCP server"
                  value={splicebox.url}
                  hint="Your tools, for other AI agents. It takes an editor's or an owner's key."
                />
              </div>
              <Disclosure summary="Settings for an MCP client">
                <CodeBlock label="MCP client settings" code={{ mcpServers: { splicebox } }} />
              </Disclosure>
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
