import type { ReactNode } from "react";
import type { ProactiveRule } from "../../../../src/api/screens.js";
import { useField, useFormScope } from "../../form/context.js";
import { Field } from "../../form/field.js";
import { Options } from "../../kit/filters.js";

interface RuleArgumentProps {
  /** The rule's path in the form. */
  rule: string;
  name: string;
  all: ProactiveRule["arguments"];
  /** The `:names` in the screen's addresses. */
  slots: string[];
}

/** Where one of the tool's inputs comes from. */
export function RuleArgument({ rule, name, all, slots }: RuleArgumentProps): ReactNode {
  const { form } = useFormScope();
  // Only for its errors: an input's name may hold a dot, so the value is not reached by a path.
  const field = useField(`${rule}.arguments.${name}`);
  const [kind = "", given = ""] = Object.entries(all[name] ?? {})[0] ?? [];
  const parts = [...new Set(kind === "route" ? [...slots, given] : slots)];
  const choices = {
    "": "Leave it out",
    ...Object.fromEntries(parts.map((part) => [`route ${part}`, `The :${part} in the address`])),
    page: "A value that the page reports",
    value: "A fixed value",
  };

  function set(source: object | undefined): void {
    const { [name]: _, ...others } = all;
    form.set(`${rule}.arguments`, source ? { ...others, [name]: source } : others);
  }
  function choose(choice: string): void {
    if (choice.startsWith("route ")) set({ route: choice.slice("route ".length) });
    else set(choice ? { [choice]: choice === "page" ? name : "" } : undefined);
  }

  const label = (
    <>
      Input <code>{name}</code>
    </>
  );
  return (
    <Field field={field} label={label} hint={kind === "page" && "Your page reports it with splicebox.setPage()."}>
      <div className="columns">
        <select
          className="input"
          value={kind === "route" ? `route ${given}` : kind}
          onChange={({ target }) => choose(target.value)}
          {...field.control}
        >
          <Options choices={choices} />
        </select>
        {(kind === "page" || kind === "value") && (
          <input
            className="input code"
            aria-label={kind === "page" ? `The page's name for ${name}` : `Value of ${name}`}
            value={String(given)}
            onChange={({ target }) => set({ [kind]: target.value })}
          />
        )}
      </div>
    </Field>
  );
}
