import { currentWorkspace } from "../api/client.js";

/** Drafts belong to one tab and one workspace: they outlive a reload, and end with the tab or at sign-out. */
function keyOf(name: string): string {
  return `draft:${currentWorkspace.get()}:${name}`;
}

export function readDraft<Draft>(name: string): Draft | undefined {
  return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null") ?? undefined;
}

export function writeDraft(name: string, draft: unknown): void {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(draft));
  } catch {
    // Past the browser's quota. The form still holds the input, and still warns before it is left.
    dropDraft(name);
  }
}

export function dropDraft(name: string): void {
  sessionStorage.removeItem(keyOf(name));
}
