import type { Issue } from "../invalid-tool.js";
import { keyOf, placeholdersIn, revealed, type Secrets, secretNamed } from "../template.js";
import { identityKeyOf } from "../tool.js";
import type { Check } from "./check.js";

export const credentialChecks: Check[] = [
  {
    reads: [],
    *check({ definition: { auth, identity_secret } }, { secrets = {} }): Iterable<Issue> {
      if (auth.type === "hmac") yield* tooShort("auth.secret", auth.secret, 16, secrets);
      if (auth.type === "bearer") yield* tooShort("auth.token", auth.token, 8, secrets);
      if (identity_secret) yield* tooShort("identity_secret", identity_secret, 16, secrets);
      if (auth.type === "basic" && revealed(auth.username, secrets).includes(":")) {
        yield { path: "auth.username", message: "A user name cannot hold a colon. Put what follows it in password." };
      }
    },
  },
  {
    reads: ["auth", "identity_secret"],
    *check({ definition }): Iterable<Issue> {
      if (!definition.forward_identity) return;
      const key = identityKeyOf(definition);
      // Visitors know their own token, so one that signed their identity would let them forge it.
      if (key !== undefined && !placeholdersIn(key).some(({ name }) => name === "user")) return;
      const message =
        'There is no key to sign the identity token with. Add identity_secret: "{{secret.NAME}}", or use hmac auth.';
      yield { path: "forward_identity", message };
    },
  },
];

function* tooShort(path: string, text: string, least: number, secrets: Secrets): Iterable<Issue> {
  const known = placeholdersIn(text).every(({ name }) => secretNamed(keyOf(name, "secret") ?? "", secrets));
  if (known && revealed(text, secrets).length < least) {
    yield { path, message: `This is too short to be safe. Use at least ${least} characters.` };
  }
}
