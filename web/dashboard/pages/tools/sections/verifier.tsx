import type { ReactNode } from "react";
import { CodeBlock } from "../../../kit/copy.js";
import { Disclosure } from "../../../kit/page.js";
import { useMe } from "../../../session/me.js";
import type { Draft } from "../draft.js";

/** Code for the owner's API, with the options that this tool and this workspace need. */
export function Verifier({ type, tool }: { type: "hmac" | "bearer"; tool: Draft }): ReactNode {
  const { header_prefix, issuer } = useMe().workspace;
  const identifies = tool.forward_identity;
  const options = [
    type === "hmac" ? "secret: process.env.SPLICEBOX_SIGNING_SECRET" : "bearer: process.env.SPLICEBOX_TOKEN",
    `headerPrefix: ${JSON.stringify(header_prefix)}`,
    identifies && `issuer: ${JSON.stringify(issuer)}`,
    identifies && tool.identity_secret !== undefined && "identitySecret: process.env.SPLICEBOX_IDENTITY_SECRET",
    identifies && tool.verified_only && "requireVerified: true",
  ];
  const code = `import { verifyRequest } from "splicebox/verify";

// Throws unless the call is genuine. Pass the body as it arrived.
const { ${identifies ? "tool, identity" : "tool"} } = await verifyRequest(
  { method, url, headers, body },
  {
${options.flatMap((option) => (option ? `    ${option},` : [])).join("\n")}
  },
);`;
  return (
    <Disclosure summary="Code that checks these calls in your API">
      <CodeBlock label="Verifier" code={code} />
      <p className="hint">The repository's examples folder has the same for Express, Hono, Python and Go.</p>
    </Disclosure>
  );
}
