import type { WidgetRequest } from "../../src/api/website.js";
import { chosenLanguage } from "./embed.js";
import { randomHex, recall, remember } from "./memory.js";

export interface Identity {
  /** Signed by the host's backend. */
  token?: string | null;
  /** For `{{user}}`. */
  userToken?: string | null;
}

export interface Page {
  screen?: string;
  url?: string;
  values?: WidgetRequest["page"];
}

const LONGEST_URL = 8000;

/** Held in memory alone: the page hands it over again on every load. */
export const identity: Identity = {};

let told: Page & { place?: string } = {};

/** A query or an anchor does not make another page, but a hash router's path does. */
function place(): string {
  return location.pathname + (/^#!?\//.test(location.hash) ? location.hash : "");
}

/** It holds until the visitor moves on, so that one page's values are never sent for the next. */
export function setPage(page: Page): void {
  told = { ...page, place: place() };
}

export function currentPage(): Pick<WidgetRequest, "screen" | "url" | "page"> {
  const { screen, url = location.href, values } = told.place === place() ? told : ({} as Page);
  return { screen, url: url.slice(0, LONGEST_URL), page: values };
}

export function renewSession(): string {
  return remember("localStorage", "session", randomHex(32));
}

/** What every request says of who is asking, and from where. With no language given, the server reads it from the text. */
export function context(): WidgetRequest {
  return {
    session: recall("localStorage", "session") ?? renewSession(),
    token: identity.token || undefined,
    user_token: identity.userToken || undefined,
    language: chosenLanguage || undefined,
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...currentPage(),
  };
}

/** Only to tell a renewed token from another person's. The server is what checks it. */
export function subjectOf(token: Identity["token"]): string | undefined {
  if (!token) return undefined;
  try {
    const { sub, email, phone } = JSON.parse(atob(token.split(".")[1]?.replace(/-/g, "+").replace(/_/g, "/") ?? ""));
    return JSON.stringify([sub, email, phone]);
  } catch {
    return token;
  }
}
