import type { ReactNode } from "react";
import { api, awaitingSignIn } from "../api/client.js";
import { useApi } from "../api/queries.js";
import { TextField } from "../form/fields.js";
import { Form, FormActions } from "../form/form.js";
import { SecretField } from "../form/secret-field.js";
import { useForm } from "../form/use-form.js";
import { Dialog } from "../kit/dialog.js";
import { Entrance } from "./entrance.js";
import { useMe } from "./me.js";

function SignInForm({ email, onSignedIn }: { email?: string; onSignedIn(): void }): ReactNode {
  const form = useForm({
    initial: { email: email ?? "" },
    guard: false,
    submit: (body) => api("POST", "/session", { body, anonymous: true }),
    onSaved: onSignedIn,
  });
  return (
    <Form form={form}>
      <TextField name="email" label="Email" type="email" autoComplete="username" readOnly={email !== undefined} />
      <SecretField name="password" label="Password" autoComplete="current-password" />
      <FormActions submit="Sign in" />
    </Form>
  );
}

export function SignIn(): ReactNode {
  const setup = useApi<{ needed: boolean }>("/setup");
  if (setup.isPending) return null;
  if (setup.data?.needed) {
    return (
      <Entrance title="Welcome to Splicebox">
        <p>
          This server has no account yet. Open the setup link that it printed when it started, which looks like{" "}
          <code>{location.origin}/setup#…</code>
        </p>
        <p className="muted">If the link is lost, start the server again for a new one.</p>
      </Entrance>
    );
  }
  const footnote = (
    <>
      Lost your password? Whoever runs this server can reset it with <code>splicebox password reset</code>.
    </>
  );
  return (
    <Entrance title="Sign in to Splicebox" footnote={footnote}>
      <SignInForm onSignedIn={() => location.reload()} />
    </Entrance>
  );
}

/** Stands over the page, so that nothing typed is lost and the interrupted requests go on. */
export function SignInAgain(): ReactNode {
  const waiting = awaitingSignIn.useValue();
  const { email } = useMe();
  if (waiting.length === 0) return null;

  function resumeAll(): void {
    for (const resume of awaitingSignIn.get()) resume();
    awaitingSignIn.set([]);
  }
  return (
    <Dialog title="Sign in again" description="Your session has ended. Nothing that you typed is lost.">
      <SignInForm email={email ?? undefined} onSignedIn={resumeAll} />
    </Dialog>
  );
}
