import { confirmDiscard } from "../kit/confirm.js";

/** For each form with unsaved input, the way to forget it. */
export const unsavedForms = new Set<() => void>();

addEventListener("beforeunload", (event) => {
  if (unsavedForms.size > 0) event.preventDefault();
});

/** Leaves at once, or after the member has agreed to lose what is unsaved. */
export async function whenFreeToLeave(leave: () => unknown): Promise<void> {
  if (unsavedForms.size > 0 && !(await confirmDiscard())) return;
  for (const forget of unsavedForms) forget();
  await leave();
}
