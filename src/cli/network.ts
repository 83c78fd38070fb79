import { X509Certificate } from "node:crypto";
import { parseAllowlist } from "../egress/allowlist.js";
import { readText } from "../project/files.js";
import type { Variables } from "../project/variables.js";
import { blamingInput, CommandError } from "./command-error.js";
import type { EgressFlags } from "./options.js";

/** How the operator lets requests out. */
export interface Network {
  allow: string[];
  proxy?: string;
  ca: string[];
}

/** A flag that was not given may still be set in the project's `.env`. */
export function networkOf(flags: EgressFlags, variables: Variables = {}): Network {
  const given = (flag: string[] | undefined, name: string): string[] => flag ?? [variables[name] ?? []].flat();
  const allow = given(flags.allow, "SPLICEBOX_ALLOW").flatMap((list) => list.match(/[^\s,]+/g) ?? []);
  blamingInput(() => parseAllowlist(allow));

  const proxy = flags.egressProxy || variables.SPLICEBOX_EGRESS_PROXY;
  if (proxy && !/^https?:$/.test(URL.parse(proxy)?.protocol ?? "")) {
    throw new CommandError("--egress-proxy takes a whole address, such as http://proxy.example:3128.");
  }
  return { allow, proxy, ca: given(flags.ca, "SPLICEBOX_CA").filter(Boolean).map(readCertificates) };
}

// TLS skips what it cannot read, which would show up much later as an untrusted server.
function readCertificates(file: string): string {
  try {
    const pem = readText(file);
    new X509Certificate(pem);
    return pem;
  } catch {
    throw new CommandError(`--ca: ${file} is not a readable PEM file of certificates.`);
  }
}
