import { useEffect } from "react";
import { confirmDiscard } from "../kit/confirm.js";

/** For each form with unsaved input, the way to forget it. */
export const unsavedForms = new Set<() => void>();

/** While `unsaved`, leaving the page asks first. `forget` runs if the member agrees. */
export function useLeaveGuard(unsaved: boolean, forget?: () => void): void {
  useEffect(() => {
    if (!unsaved) return;
    const entry = forget ?? ((): void => {});
    unsavedForms.add(entry);
    return () => void unsavedForms.delete(entry);
  }, [unsaved, forget]);
}

/** Leaves at once, or after the member has agreed to lose what is unsaved. */
export async function whenFreeToLeave(leave: () => unknown): Promise<void> {
  if (unsavedForms.size > 0 && !(await confirmDiscard())) return;
  for (const forget of unsavedForms) forget();
  unsavedForms.clear();
  await leave();
}

addEventListener("beforeunload", (event) => {
  if (unsavedForms.size > 0) event.preventDefault();
});

let shown = new URL(location.href);
const follow = (): void => {
  shown = new URL(location.href);
};
// The router sends these two.
addEventListener("pushState", follow);
addEventListener("replaceState", follow);

// Back and Forward cannot be refused, so the page's address is put back before the router, which listens later, hears.
addEventListener("popstate", (event) => {
  if (unsavedForms.size === 0 || location.pathname === shown.pathname) return follow();
  event.stopImmediatePropagation();
  history.pushState(null, "", shown);
  void whenFreeToLeave(() => history.back());
});
