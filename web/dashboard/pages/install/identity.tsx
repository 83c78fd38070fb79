import { type ReactNode, useState } from "react";
import type { IdentitySecret, WebsiteView } from "../../../../src/api/website.js";
import { api } from "../../api/client.js";
import { useConfirmed } from "../../api/confirmed.js";
import { useAction } from "../../api/queries.js";
import { Button } from "../../kit/button.js";
import { CodeBlock } from "../../kit/copy.js";
import { Disclosure, Panel } from "../../kit/page.js";
import { ShownOnce } from "../../kit/shown-once.js";
import { Badge, Notice } from "../../kit/status.js";
import { Tabs } from "../../kit/tabs.js";
import { useCan } from "../../session/me.js";
import { IDENTIFY, SIGNING_CODE } from "./signing-code.js";

type Language = keyof typeof SIGNING_CODE;
const LANGUAGES = Object.fromEntries(Object.keys(SIGNING_CODE).map((name) => [name, name]));

export function Identity({ site }: { site: WebsiteView }): ReactNode {
  const [language, setLanguage] = useState<Language>("Node.js");
  return (
    <Panel title="Knowing who is asking" description="Tools that show a customer's own data need a verified visitor.">
      {site.email_verification ? (
        <Notice tone="success" title="Email verification is on">
          A visitor who is not signed in proves their address with a code.
        </Notice>
      ) : (
        <Notice tone="warning" title="Email verification is off">
          This server cannot send codes, so only customers whom your site signs in can use those tools. To turn it on,
          start the server with <code>--smtp-url</code>.
        </Notice>
      )}
      <SecretControls exists={site.has_identity_secret} />
      <Disclosure summary="Code that signs a customer in" open={site.has_identity_secret}>
        <p>
          On your server, sign a short-lived token for the customer. Tools treat its email address as proven, so give
          only one that you have confirmed.
        </p>
        <Tabs<Language> label="Language" tabs={LANGUAGES} value={language} onChange={setLanguage}>
          <CodeBlock label="Signing code" code={SIGNING_CODE[language]} />
        </Tabs>
        <p>On your page, hand it to the widget:</p>
        <CodeBlock label="Page code" code={IDENTIFY} />
      </Disclosure>
    </Panel>
  );
}

function SecretControls({ exists }: { exists: boolean }): ReactNode {
  const canManage = useCan("workspace:manage");
  const [secret, setSecret] = useState<string>();
  const make = async (): Promise<void> =>
    setSecret((await api<IdentitySecret>("POST", "/website/identity-secret")).secret);
  const create = useAction(make);
  const text = "Tokens that are signed with the present one stop working at once, for every agent.";
  const replace = useConfirmed(() => ({ title: "Replace the identity secret?", text, action: "Replace" }), make);
  const remove = useConfirmed(
    () => ({ title: "Remove the identity secret?", text, action: "Remove" }),
    () => api("DELETE", "/website/identity-secret"),
    "Identity secret removed",
  );
  return (
    <div className="install-secret">
      <div>
        <div className="row">
          <h3>Identity secret</h3>
          {exists ? <Badge tone="success">Set</Badge> : <Badge>Not set</Badge>}
        </div>
        <p className="hint">
          With it, your site vouches for signed-in customers, who then need no code.
          {!canManage && " Only an owner can change it."}
        </p>
      </div>
      {canManage && (
        <div className="row">
          <Button busy={create.busy} onClick={() => (exists ? replace() : create.run())}>
            {exists ? "Replace secret" : "Create secret"}
          </Button>
          {exists && <Button onClick={() => remove()}>Remove</Button>}
        </div>
      )}
      {secret && (
        <ShownOnce title="Your identity secret" label="Secret" value={secret} onClose={() => setSecret(undefined)}>
          Keep it on your server as <code>SPLICEBOX_WIDGET_SECRET</code>, never in a page. Whoever has it can be any
          customer.
        </ShownOnce>
      )}
    </div>
  );
}
