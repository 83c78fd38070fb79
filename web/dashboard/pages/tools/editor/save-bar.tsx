import type { ReactNode } from "react";
import { FormError } from "../../../form/form.js";
import type { FormState } from "../../../form/use-form.js";
import { Button } from "../../../kit/button.js";
import { confirmDiscard } from "../../../kit/confirm.js";
import { counted } from "../../../kit/format.js";
import { Notice } from "../../../kit/status.js";
import type { Draft } from "../draft.js";
import { lostCredentials } from "../secrets.js";

/** Stays in sight, with whatever must be read before saving. */
export function SaveBar({
  form,
  isNew,
  children,
}: {
  form: FormState<Draft>;
  isNew: boolean;
  children: ReactNode;
}): ReactNode {
  const { issues, dirty, busy } = form;
  const lost = lostCredentials(form.base, form.values);
  return (
    <div className="save-bar" data-idle={(!dirty && !isNew && !form.error) || undefined}>
      {children}
      {lost && <Notice tone="warning">{lost}</Notice>}
      <FormError />
      <div className="row">
        {issues.length > 0 ? (
          <span className="grow save-problems">{counted(issues.length, "problem")} to fix</span>
        ) : (
          <span className="grow muted">{dirty ? "Unsaved changes" : !isNew && "All changes saved"}</span>
        )}
        {dirty && (
          <Button variant="quiet" onClick={async () => (await confirmDiscard()) && form.reset()}>
            Discard
          </Button>
        )}
        <a href="#test" className="button to-test">
          Test
        </a>
        <Button type="submit" variant="primary" busy={busy} disabled={!dirty && !isNew}>
          {isNew ? "Create tool" : "Save"}
        </Button>
      </div>
    </div>
  );
}
