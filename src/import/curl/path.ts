import { unescape as percentDecoded } from "node:querystring";
import { KNOWN_TOKEN, looksRandom } from "../credentials.js";
import { snakeCase, toolName } from "../names.js";
import { blankIn, type Draft } from "./draft.js";

const VERSION = /^v\d+(?:[._]\d+)*(?:[_-]?(?:alpha|beta|preview)\d*)?$|^\d{1,2}\.\d{1,2}$/i;
/** A short number or a date is the API's version when it opens the path or follows one of these. */
const PREFIX = /^(?:|api|apis|rest|admin|v|version|wp-json|wc|services|public)$/i;
const DATED_OR_SHORT = /^(?:\d{1,2}|\d{4}-\d\d(?:-\d\d)?)$/;
const ID = /^\d+$|\d{3}|^[A-Z]+-\d+$|^[a-z]{2,8}_(?=.*[A-Z\d])[A-Za-z\d]{6,}$|^(?=.*\d)[\da-f-]{8,}$|^[^@]+@[^@]+$/;
const VERBS: Record<string, string> = { GET: "get", HEAD: "check", PUT: "update", PATCH: "update", DELETE: "delete" };

/** Gives the path with its ids as slots, and a name for the tool from the words between them. */
export function addPath(draft: Draft, pathname: string, method: string): { path: string; name: string } {
  const words: string[] = [];
  let previous = "";
  let endsInId = false;

  const segments = pathname.split("/").map((segment) => {
    const [, stem = "", extension = ""] = /^(.*?)(\.(?:json|xml|csv|php|aspx?)|:[a-z]+)?$/is.exec(segment) ?? [];
    const [written, suffix] = stem ? [stem, extension] : [segment, ""];
    const text = percentDecoded(written);
    const isVersion = VERSION.test(text) || (PREFIX.test(previous) && DATED_OR_SHORT.test(text));
    const blank = /^:([\w-]+)$/.exec(text)?.[1] ?? blankIn(text);
    const noun = singular(words.at(-1) ?? "");
    previous = text;
    if (text === "" || isVersion) return segment;

    const isId = blank !== undefined || ID.test(text.slice(0, 300)) || looksRandom(text);
    if (isToken(text) || draft.repeatsSecret(text)) return draft.addSecret("path token", text) + suffix;
    if (!isId) {
      if (!PREFIX.test(text)) words.push(snakeCase(text));
      endsInId = false;
      return draft.withVariables(segment.replace(/\$%7B(\w+)%7D/g, (_, name) => `\${${name}}`));
    }
    if (!draft.hasRoomFor("id")) return draft.addSecret("path id", text) + suffix;
    if (noun && !endsInId) words[words.length - 1] = noun;
    endsInId = true;
    const name = blank ? snakeCase(blank) : slotName(text, noun);
    const shape = { type: "string", required: true } as const;
    return `{${draft.addInput({ name, location: "path", shape }, blank ? undefined : text)}}${suffix}`;
  });
  return { path: segments.join("/"), name: toolName(actionOf(method, words.slice(-2), endsInId), method) };
}

/** Besides tokens that name themselves, a bot's `bot123:…`. */
function isToken(text: string): boolean {
  return text.search(KNOWN_TOKEN) >= 0 || /^bot\d+:[\w-]{20,}$/.test(text);
}

function slotName(value: string, noun: string): string {
  if (value.includes("@")) return "email";
  if (/^\d{4}-\d\d-\d\d$/.test(value)) return "date";
  return noun ? `${noun}_id` : "id";
}

function singular(word: string): string {
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|ch|sh|tus)es$/, "$1")
    .replace(/(?<![su])s$/, "");
}

/** `POST /orders` creates an order, `POST /orders/1` updates one, and `POST /orders/1/cancel` cancels one. */
function actionOf(method: string, words: string[], endsInId: boolean): string {
  const last = words.at(-1) ?? "";
  if (method !== "POST") return `${VERBS[method]} ${words.join(" ") || "root"}`;
  if (endsInId) return `update ${words.join(" ")}`;
  if (singular(last) !== last) return `create ${singular(words.join(" "))}`;
  return words.length === 2 ? `${last} ${words[0]}` : `post ${last || "root"}`;
}
