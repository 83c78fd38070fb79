import { findEmails } from "../../extract/contacts.js";
import { findIdentifiers } from "../../extract/identifiers.js";
import { kindOfParameter } from "../../extract/parameter-kind.js";
import type { JsonObject } from "../../protocol/json.js";
import type { ToolProfile } from "../../tool/profile.js";
import { baseLanguage } from "../phrases/index.js";
import type { TurnFacts } from "../turn-view.js";
import { parseArguments } from "./arguments.js";
import type { ModelSession } from "./session.js";

/** After an empty search in a language that the API may not know: the same arguments, with their words translated. */
export async function translatedArguments(
  session: ModelSession,
  { setup, context }: TurnFacts,
  tool: ToolProfile,
  args: JsonObject,
): Promise<JsonObject | undefined> {
  const target = tool.languages?.[0] ?? setup.toolbox.languages[0] ?? "en";
  const plainSearch = tool.method === "GET" && tool.effect === "read" && !tool.confirm && !tool.languageParam;
  if (!plainSearch || baseLanguage(target) === baseLanguage(context.language)) return undefined;
  const words = Object.entries(args).filter(([name, value]) => typeof value === "string" && isWords(tool, name));
  if (words.length === 0) return undefined;

  let written = "";
  const system = `Translate the values of this JSON object into the language "${target}". Keep its keys, and keep names, numbers and codes as they are. Reply with the JSON object only.`;
  const messages = [{ role: "user" as const, content: JSON.stringify(Object.fromEntries(words)) }];
  await session.request({ system, messages, tools: [] }, (text) => {
    written += text;
  });

  const offered = parseArguments(written.slice(written.indexOf("{"), written.lastIndexOf("}") + 1)) ?? {};
  const translated = { ...args };
  for (const [name, original] of words) {
    const value = offered[name];
    if (typeof value === "string" && value.trim() && identifiersIn(value) === identifiersIn(String(original)))
      translated[name] = value;
  }
  return translated;
}

function isWords({ parameters }: ToolProfile, name: string): boolean {
  const schema = parameters.properties[name] ?? {};
  const kind = schema["x-grounding"] === "free" ? "free" : kindOfParameter(name, schema);
  return schema["x-grounding"] !== "exact" && (kind === "free" || kind === "text");
}

function identifiersIn(text: string): string {
  return [...findIdentifiers(text), ...findEmails(text)]
    .map((found) => found.text)
    .sort()
    .join(" ");
}
