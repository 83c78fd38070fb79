import { useCallback, useEffect, useState } from "react";
import { ApiError, type Issue } from "../api/error.js";
import { refresh } from "../api/queries.js";
import { toast } from "../kit/toast.js";
import { dropDraft, readDraft, writeDraft } from "./drafts.js";
import { isSame, isWithin, valueAt, withValue } from "./paths.js";
import { rebase } from "./rebase.js";
import { refuseUnparsed } from "./unparsed.js";
import { unsavedForms, useLeaveGuard } from "./unsaved.js";

export interface FormOptions<Values, Reply> {
  /** Read once. Give the component a `key` to start again with other values. */
  initial: Values;
  submit(values: Values): Promise<Reply>;
  /** Runs once the form counts as saved, so it may navigate, close or `reset`. */
  onSaved?(reply: Reply): void;
  /** The toast after a save. */
  done?: string;
  /** A name under which unsaved input outlives a reload. What a `SecretField` holds is left out. */
  draft?: string;
  /** The paths of the secrets that are not in a `SecretField`. */
  secrets?(values: Values): string[];
  /** Unsaved values to begin with, in place of any draft. */
  start?: Values;
  /** The values as the server stored them, where they differ from those sent. */
  stored?(reply: Reply): Values;
  /** `false` where leaving loses nothing of worth. */
  guard?: boolean;
}

export interface FormState<Values = unknown> {
  values: Values;
  /** The values that editing began with. */
  base: Values;
  dirty: boolean;
  guarded: boolean;
  /** Began from a draft. */
  restored: boolean;
  busy: boolean;
  /** Why the last save failed, and the issues of it that have not been edited since. */
  error?: Error;
  issues: Issue[];
  secretPaths: Set<string>;
  set(path: string, value: unknown): void;
  update(change: (values: Values) => Values): void;
  /** Starts again from `base`: by default, the initial values. */
  reset(base?: Values, values?: Values): void;
  fail(error: Error): void;
  /** Lets the page be left without a question, and drops the draft. */
  forget(): void;
  submit(): Promise<void>;
}

export function useForm<Values, Reply>(options: FormOptions<Values, Reply>): FormState<Values> {
  const { initial, start, draft, guard = true } = options;
  const [{ base, values, restored }, setState] = useState(() => {
    const kept = !start && draft && readDraft<{ base: Values; values: Values }>(draft);
    return kept ? { ...kept, restored: true } : { base: initial, values: start ?? initial, restored: false };
  });
  const [failure, setFailure] = useState<{ error?: Error; issues: Issue[] }>({ issues: [] });
  const [busy, setBusy] = useState(false);
  const [secretPaths] = useState(new Set<string>());
  const dirty = !isSame(base, values);
  const guarded = guard && dirty;

  const withoutSecrets = (): Values => {
    const paths = [...secretPaths, ...(options.secrets?.(values) ?? [])].filter((path) => valueAt(values, path));
    // Blank text keeps the rest of its row, such as a header's name.
    const blank = (path: string): unknown =>
      !secretPaths.has(path) && typeof valueAt(values, path) === "string" ? "" : undefined;
    return paths.reduce((rest, path) => withValue(rest, path, valueAt(base, path) ?? blank(path)), values);
  };
  const forget = useCallback(
    function forget(): void {
      unsavedForms.delete(forget);
      if (draft) dropDraft(draft);
    },
    [draft],
  );

  useLeaveGuard(guarded, forget);

  useEffect(() => {
    if (draft && dirty) writeDraft(draft, { base, values: withoutSecrets() });
    else if (draft) dropDraft(draft);
  });

  const update: FormState<Values>["update"] = (change) =>
    setState((state) => ({ ...state, values: change(state.values) }));
  const fail = (error: Error): void => setFailure({ error, issues: error instanceof ApiError ? error.issues : [] });

  async function submit(): Promise<void> {
    if (busy) return;
    setBusy(true);
    try {
      refuseUnparsed(values);
      const reply = await options.submit(values);
      const saved = options.stored?.(reply) ?? withoutSecrets();
      // What was typed while the save was on its way stays, as unsaved.
      setState((now) => ({ base: saved, values: rebase(values, now.values, saved).values, restored: false }));
      setFailure({ issues: [] });
      forget();
      if (options.done) toast(options.done);
      options.onSaved?.(reply);
      void refresh();
    } catch (error) {
      fail(error as Error);
    } finally {
      setBusy(false);
    }
  }

  return {
    ...failure,
    values,
    base,
    dirty,
    guarded,
    restored: restored && dirty,
    busy,
    secretPaths,
    update,
    fail,
    forget,
    submit,
    set(path, value): void {
      update((all) => withValue(all, path, value));
      const isOther = (issue: Issue): boolean => !isWithin(issue.path, path) && !isWithin(path, issue.path);
      setFailure(({ error, issues }) => ({ error, issues: issues.filter(isOther) }));
    },
    reset(base = initial, values = base): void {
      setState({ base, values, restored: false });
      setFailure({ issues: [] });
    },
  };
}
