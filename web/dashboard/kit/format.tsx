import type { ReactNode } from "react";
import { createStore } from "./store.js";

const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const EXACT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const PERCENT = new Intl.NumberFormat(undefined, { style: "percent", maximumFractionDigits: 1 });

/** Keeps "just now" from standing for hours on a page that is left open. */
const minutesOpen = createStore(0);
setInterval(() => minutesOpen.set(minutesOpen.get() + 1), 60_000);

function relative(date: Date): string {
  const minutes = Math.trunc((date.getTime() - Date.now()) / 60_000);
  const away = Math.abs(minutes);
  if (away < 1) return "just now";
  if (away < 60) return RELATIVE.format(minutes, "minute");
  if (away < 24 * 60) return RELATIVE.format(Math.trunc(minutes / 60), "hour");
  return away < 7 * 24 * 60 ? RELATIVE.format(Math.trunc(minutes / (24 * 60)), "day") : DAY.format(date);
}

export function Time({ at, exact }: { at: string | number; exact?: boolean }): ReactNode {
  minutesOpen.useValue();
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={EXACT.format(date)}>
      {exact ? EXACT.format(date) : relative(date)}
    </time>
  );
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function percent(share: number): string {
  return PERCENT.format(share);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}

/** `get_order` as "Get order". */
export function sentenceCase(name: string): string {
  const words = name.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

export function languageName(language: string): string {
  try {
    return LANGUAGE_NAMES.of(language.replaceAll("_", "-")) ?? language;
  } catch {
    return language;
  }
}
