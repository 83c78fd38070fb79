import type { ReactNode } from "react";
import { Button } from "../kit/button.js";
import { useFormScope } from "./context.js";
import { isSame, valueAt } from "./paths.js";
import type { Clash } from "./rebase.js";

/** A save that waits for the member to look at a colleague's. */
export class ChangedMeanwhile extends Error {
  readonly clashes: Clash[];

  constructor(clashes: Clash[]) {
    super("A colleague saved this while you were editing");
    this.clashes = clashes;
  }
}

/** For each field that a colleague changed too: their value, and a way to take it. */
export function Clashes({ clashes }: { clashes: Clash[] }): ReactNode {
  const { form } = useFormScope();
  return clashes
    .filter(({ path, theirs }) => !isSame(valueAt(form.values, path), theirs))
    .map(({ path, theirs }) => (
      <div key={path} className="clash">
        <p className="grow">
          You both changed <code>{path}</code>. Theirs:{" "}
          <code>{typeof theirs === "string" ? theirs : (JSON.stringify(theirs) ?? "removed")}</code>
        </p>
        <Button small onClick={() => form.set(path, theirs)}>
          Use theirs
        </Button>
      </div>
    ));
}
