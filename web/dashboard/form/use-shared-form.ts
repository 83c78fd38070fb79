import { api, type Query } from "../api/client.js";
import { ApiError } from "../api/error.js";
import { refresh } from "../api/queries.js";
import { confirm } from "../kit/confirm.js";
import { ChangedMeanwhile } from "./clashes.js";
import { isSame, valueAt } from "./paths.js";
import { rebase } from "./rebase.js";
import { type FormOptions, type FormState, useForm } from "./use-form.js";

type Versioned = { updated_at: string } | { revision: number };

/** What is stored at the moment of a save, if anything, and the query that makes the server hold to it. */
export interface Latest<View> {
  stored?: View;
  query: Query;
}

interface SharedFormOptions<Values, View, Reply> extends Omit<FormOptions<Values, Reply>, "initial" | "submit"> {
  /** What is being edited. Absent for a new one. */
  view?: View;
  /** Where it is read. Absent for a new one that has no address yet. */
  address?: string;
  /** `submit` creates one when nothing is stored, so a deleted one can be made again. */
  creates?: boolean;
  valuesOf(view?: View): Values;
  submit(values: Values, latest: Latest<View>): Promise<Reply>;
}

const GONE = {
  title: "This was deleted or renamed meanwhile",
  text: "It can be created again from the form.",
  action: "Create it again",
};

/** `useForm`, for what a colleague may save too: a save lays this form's changes over theirs. */
export function useSharedForm<Values, View extends Versioned, Reply>({
  view,
  address,
  creates,
  valuesOf,
  submit,
  ...options
}: SharedFormOptions<Values, View, Reply>): FormState<Values> {
  const form: FormState<Values> = useForm({
    ...options,
    initial: valuesOf(view),
    async submit(mine) {
      const stored = address ? await read<View>(address) : undefined;
      if (!stored) {
        if (view && creates && !(await confirm(GONE))) throw new Error(`${GONE.title}, so nothing was saved.`);
        return submit(mine, { query: {} });
      }
      const theirs = valuesOf(stored);
      const { values, clashes } = rebase(form.base, mine, theirs);
      // A secret must not go to an address that its owner has not seen.
      const holdsSecret = [...form.secretPaths].some((path) => valueAt(mine, path));
      if (clashes.length === 0 && !(holdsSecret && !isSame(form.base, theirs)))
        return submit(values, { stored, query: { seen: "revision" in stored ? stored.revision : stored.updated_at } });
      form.reset(theirs, values);
      void refresh();
      throw new ChangedMeanwhile(clashes);
    },
  });
  return form;
}

async function read<View>(address: string): Promise<View | undefined> {
  try {
    return await api<View>("GET", address);
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  }
}
