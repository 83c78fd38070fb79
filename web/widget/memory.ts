import { agent } from "./embed.js";

type Place = "localStorage" | "sessionStorage";

/** Serves for as long as the page does, where a browser refuses storage. */
const held = new Map<string, string>();

export function recall(place: Place, name: string): string | undefined {
  try {
    return window[place].getItem(`splicebox.${agent}.${name}`) ?? held.get(name);
  } catch {
    return held.get(name);
  }
}

export function remember(place: Place, name: string, value: string): string {
  try {
    window[place].setItem(`splicebox.${agent}.${name}`, value);
  } catch {
    held.set(name, value);
  }
  return value;
}

/** `randomUUID` is missing on a page that is not served securely. */
export function randomHex(bytes: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}
