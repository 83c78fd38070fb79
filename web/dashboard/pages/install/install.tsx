import type { ReactNode } from "react";
import type { AgentView } from "../../../../src/api/agents.js";
import type { WebsiteView } from "../../../../src/api/website.js";
import { useApi } from "../../api/queries.js";
import { CodeBlock } from "../../kit/copy.js";
import { Loaded } from "../../kit/loaded.js";
import { Panel } from "../../kit/page.js";
import { AgentPage } from "../agents/agent-page.js";
import { Appearance } from "./appearance.js";
import { Identity } from "./identity.js";
import { Sites } from "./sites.js";
import "./install.css";

export default function Install(): ReactNode {
  const website = useApi<WebsiteView>("/website");
  return (
    <AgentPage path="/install" title="Widget" description="Put the assistant on your website, in two steps.">
      {(agent) => (
        <Loaded query={website}>
          {(site) => (
            <>
              <Sites agent={agent} />
              <Snippet agent={agent} site={site} />
              <Appearance agent={agent} />
              <Identity site={site} />
            </>
          )}
        </Loaded>
      )}
    </AgentPage>
  );
}

function Snippet({ agent, site }: { agent: AgentView; site: WebsiteView }): ReactNode {
  const isLocal = /^(?:localhost|127\.|\[::1\])/.test(new URL(site.script_url).hostname);
  return (
    <Panel title="2. Add the script" description="Paste it into every page that should show the widget.">
      <CodeBlock
        label="Script tag"
        code={`<script async src="${site.script_url}" data-agent="${agent.public_id}"></script>`}
      />
      {isLocal && (
        <p className="hint">
          This address works only on this computer. For a live site, start the server with <code>--public-url</code>.
        </p>
      )}
    </Panel>
  );
}
