import { STATUS_CODES } from "node:http";
import { findDates } from "../../extract/dates.js";
import { isObject, type Json, leavesOf } from "../../protocol/json.js";
import { argumentsAsJson } from "../arguments.js";
import type { Call } from "../call-state.js";
import { holdsOthersContact } from "../own-contacts.js";

const LONGEST = 200;
const MAX_DEPTH = 4;

/** The fields in which APIs explain a refusal, best first. Names are compared as `fieldName` gives them. */
const MESSAGE_FIELDS = [
  ...["usermessage", "displaymessage", "errormessage", "errordescription", "errormsg", "errmsg", "failuremessage"],
  ...["errors", "usererrors", "error", "detail", "message", "msg", "messages", "reason", "failurereason"],
  ...["nonfielderrors", "title", "result", "data"],
];
const CODE = /^[\w.:-]+$/;
const WORDS_AS_CODE = /^[a-z]+(?:_[a-z]+)+$/i;
const BARE = new Set(Object.values(STATUS_CODES).map((phrase) => phrase?.toLowerCase()));

/** Markup, data, stack traces and database errors. */
const FOR_DEVELOPERS =
  /[<>{}\\]|\w(?:Error|Exception)\b|\b(?:[Ee]xception|Traceback|SQL\w*|undefined|ECONN\w+)\b|\bat \S+ ?\(|\.[a-z]{2,4}(?::| on line |", line )\d|\b(?:constraint|duplicate key|syntax error)\b/;
/** The owner's credential was refused, which is no business of the visitor's. */
const ABOUT_CREDENTIALS =
  /\[redacted\]|\b(?:api.?key|access (?:token|denied)|(?:invalid|expired|missing) (?:token|signature|auth)|credential|unauth|not auth|authenticat|forbidden|permission|scope)/i;
/** It says that a record exists, and is somebody else's. */
const ABOUT_OTHERS =
  /\b(?:another|other|different) (?:customer|user|account|person|member|client|guest)|\b(?:someone|somebody) else|\bnot (?:yours?|the owner)\b|\b(?:belongs?|owned) (?:to|by)\b/i;
/** A name after "by", or two after "for": "booked by Maria", "reserved for Mr Okafor". */
const WHO =
  /(?<=\b(?:by|von|par|por) |\b(?:for|für|pour|para) (?=\S+ \p{Lu}))(?:\p{Lu}\. ?)*\p{Lu}\p{Ll}+(?!\p{L})(?:\.?[ '’-]\p{Lu}\p{L}+)*/gu;
const LONG_CODE = /\b(?=[\w-]{4})[a-z_-]*\d[\w-]*/gi;

/** `error_message`, `errorMessage` and `ErrorMessage` are one field. */
export function fieldName(key: string): string {
  return key.toLowerCase().replace(/[_-]/g, "");
}

/** The API's own reason for refusing, as one line that a visitor may read. Nothing, if it is not fit for that. */
export function reasonIn(refusal: Json | undefined, call: Call): string | undefined {
  const texts = messagesIn(refusal, 0)
    .map((text) => text.trim())
    .filter((text) => /\p{L}/u.test(text) && !BARE.has(text.toLowerCase()));
  const said =
    texts.find((text) => !CODE.test(text)) ??
    texts
      .find((text) => WORDS_AS_CODE.test(text))
      ?.replaceAll("_", " ")
      .toLowerCase();
  if (!said || said.length > 10 * LONGEST) return undefined;
  const whole = said.replace(/[\s\p{Cc}]+/gu, " ").replace(/^error: */i, "");
  if (FOR_DEVELOPERS.test(whole) || ABOUT_CREDENTIALS.test(whole) || isAboutOthers(whole, call)) return undefined;
  const line = withoutNames(whole, call);
  // Half a sentence may say the opposite of the whole one.
  return (line.length <= LONGEST ? line : /^.*[.!?。।](?= )/.exec(line.slice(0, LONGEST + 1))?.[0]) || undefined;
}

/** What the model may read of an error: all of it, or only its reason if it tells of somebody else. */
export function quotable(error: string, reason: string | undefined, call: Call): string {
  const isPrivate = isAboutOthers(error, call) || withoutNames(error, call) !== error;
  return isPrivate ? (reason ?? "(left out, since it may be about somebody else)") : error;
}

/** Every value in a call's arguments, as text. */
export function valuesSent({ args, tool }: Call): string[] {
  return args ? leavesOf(argumentsAsJson(args, tool.tool.parameters)).map(String) : [];
}

function isAboutOthers(text: string, call: Call): boolean {
  const { visitor } = call.context;
  // An address that the visitor gave tells them nothing new.
  const rest = valuesSent(call).reduce((left, value) => (/[@+]/.test(value) ? left.replaceAll(value, "") : left), text);
  return ABOUT_OTHERS.test(text) || holdsOthersContact(rest, visitor?.verified ? visitor : {});
}

/** Hides a name that the visitor did not give, and the codes that stand in a text with one. */
function withoutNames(text: string, call: Call): string {
  const known = [call.context.visitor?.name, ...valuesSent(call)].join(" ");
  const hide = (found: string): string =>
    known.includes(found) || findDates(`in ${found}`).some(({ text }) => text.endsWith(found)) ? found : "…";
  const nameless = text.replace(WHO, hide);
  return nameless === text ? text : nameless.replace(LONG_CODE, hide);
}

function messagesIn(value: Json | undefined, depth: number): string[] {
  if (typeof value === "string") return [value];
  if (depth === MAX_DEPTH) return [];
  if (Array.isArray(value)) return messagesIn(value[0], depth + 1);
  if (!isObject(value)) return [];
  const fields = new Map(Object.entries(value).map(([key, inner]) => [fieldName(key), inner]));
  return MESSAGE_FIELDS.flatMap((name) => {
    const inner = fields.get(name);
    const found = messagesIn(inner, depth + 1);
    return found.length === 0 && name === "errors" && isObject(inner) ? messagesByInput(inner) : found;
  });
}

/** `{ "date": ["is in the past"] }`, as Rails and Laravel write it. Rails leaves the input's name out of the text. */
function messagesByInput(errors: Record<string, Json>): string[] {
  return Object.entries(errors).flatMap(([name, texts]) => {
    const [text] = [texts].flat();
    if (typeof text !== "string") return [];
    return /^\p{Ll}/u.test(text) && name !== "base" ? `${name.replaceAll("_", " ")} ${text}` : text;
  });
}
