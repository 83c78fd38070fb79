import { randomUUID } from "node:crypto";
import type { AgentView } from "../../api/agents.js";
import type { IdentitySecret } from "../../api/website.js";
import type { Shop } from "../../demo/shop.js";
import type { Wiring } from "../../demo/storefront/index.js";
import { SCREENS, SHOP_NAME, WIDGET } from "../../demo/website.js";
import type { Transport } from "../../egress/transport.js";
import { loadProject } from "../../project/load.js";
import type { RunningServer } from "../../server/server.js";
import { connect } from "../../sync/api.js";
import { planPush } from "../../sync/push.js";
import { operatorIn } from "../../workspace/caller.js";
import { createSetupLink, setUp } from "../../workspace/team/accounts/setup.js";
import { issueKey } from "../../workspace/team/keys.js";

/** Does to a new server what the shop's owner would: makes an account, pushes the folder and sets up the widget. */
export async function furnish(
  { url, services }: RunningServer,
  shop: Shop,
  transport: Transport,
): Promise<Omit<Wiring, "mails">> {
  const owner = { email: "owner@example.com", password: randomUUID() };
  const token = (await createSetupLink(services))?.split("#")[1] ?? "";
  const { workspaceId } = await setUp(services, { ...owner, token, name: "Shopkeeper", workspace_name: SHOP_NAME });
  const wanted = { name: "Demo set-up", role: "owner", visitor_assert: false } as const;
  const api = connect(url, (await issueKey(services.store, operatorIn(workspaceId), wanted)).key, transport);

  const project = loadProject(shop.dir, { variables: shop.variables });
  await (await planPush(project, api)).apply();
  for (const screen of SCREENS) await api("POST", "/screens", screen);
  const widget = { ...WIDGET, allowed_origins: [shop.url] };
  const agent = await api<AgentView>("PATCH", `/agents/${encodeURIComponent(project.agent.name ?? "")}`, { widget });
  const { secret } = await api<IdentitySecret>("POST", "/website/identity-secret");

  return {
    serverUrl: url,
    agent: agent.public_id,
    identitySecret: secret,
    async signInOwner(): Promise<string> {
      const { headers } = await transport.fetch(`${url}/api/v1/session`, {
        method: "POST",
        body: JSON.stringify(owner),
      });
      return headers.get("set-cookie") ?? "";
    },
  };
}
