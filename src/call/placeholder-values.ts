import { wallClock } from "../extract/dates/calendar.js";
import { matchLanguage } from "../protocol/language.js";
import { isGiven, type Value } from "../tool/convert.js";
import { childOf, valueAt } from "../tool/path.js";
import { keyOf, type Placeholder, secretNamed } from "../tool/template.js";
import type { Arguments } from "./arguments.js";
import type { Call } from "./call-state.js";
import { Failure } from "./failure.js";
import { knownTimeZone } from "./time-zone.js";

/** The value of a placeholder, or its fallback. Without either, the call ends. */
export function placeholderValue(placeholder: Placeholder, call: Call, args?: Arguments): Value {
  const { name, fallback } = placeholder;
  const value = lookUp(name, call, args);
  // An argument that is empty was meant to be: the others are gone by here.
  if (value !== undefined && (isGiven(value) || keyOf(name, "args"))) return value;
  if (fallback !== undefined) return fallback;
  if (name === "user") {
    throw new Failure(
      "signed_out",
      "{{user}} has no value. The host page hands the visitor's token over as userToken.",
    );
  }
  if (/^visitor\.(?:email|phone|claims\.)/.test(name)) {
    throw new Failure(
      "verification_required",
      `{{${name}}} gives proven values only, and this visitor has proven none.`,
    );
  }
  throw new Failure("missing_value", `{{${name}}} has no value here. Supply one, or give a fallback: {{${name}|…}}.`);
}

function lookUp(name: string, { tool, context, runtime, id }: Call, args?: Arguments): Value | undefined {
  const argument = keyOf(name, "args");
  if (argument) return args?.get(argument);
  const { secrets, languages } = tool.settings;
  const secret = keyOf(name, "secret");
  if (secret) return secretNamed(secret, secrets);
  const proven = context.visitor?.verified === true ? context.visitor : undefined;
  switch (name) {
    case "user":
      return context.userToken;
    case "visitor.id":
      return context.visitor?.id;
    case "visitor.name":
      return context.visitor?.name;
    case "visitor.email":
      return proven?.email;
    case "visitor.phone":
      return proven?.phone;
    case "language":
      return matchLanguage(context.language, languages) ?? languages[0];
    case "channel":
      return context.channel ?? "website";
    case "conversation_id":
      return context.conversationId;
    case "request_id":
      return id;
    case "screen":
      return context.screen;
    case "time_zone":
      return context.timeZone;
    case "today":
      return wallClock(new Date(runtime.now()), knownTimeZone(context.timeZone)).date;
    case "transcript":
      return context.transcript;
  }
  const claim = keyOf(name, "visitor.claims");
  const [values, key] = claim ? [proven?.claims, claim] : [context.page, keyOf(name, "page") ?? name];
  // A key may itself hold dots, as a claim named by a URL does.
  return childOf(values, key) ?? valueAt(values, key);
}
