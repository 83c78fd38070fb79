import { join } from "node:path";
import type { TemplateView } from "../api/imports.js";
import { type ToolInput, toolSchema } from "../tool/definition.js";
import { readText } from "./files.js";
import { TEMPLATES, templateNames } from "./scaffold.js";
import type { Variables } from "./variables.js";
import { readFolder } from "./yaml/entries.js";

const VARIABLE = /((?:^#.*\n)*)^(\w+)=(.*)/gm;

let described: TemplateView[] | undefined;

export function describeTemplates(): TemplateView[] {
  described ??= templateNames().map(describeTemplate);
  return described;
}

/** A template's tools, and what its `.env.example` asks for. A variable with no example value is a secret. */
function describeTemplate(name: string): TemplateView {
  const example = readText(join(TEMPLATES, name, ".env.example")).replaceAll("\r", "");
  let hint = "";
  const variables = Array.from(example.matchAll(VARIABLE), ([, comment, variable = "", value = ""]) => {
    // One comment can speak for the lines below it.
    hint = comment?.replace(/^# ?/gm, "").replace(/\s+/g, " ").trim() || hint;
    return { name: variable, hint, example: value, secret: value === "" };
  });
  const tools = templateTools(name, {}).map((tool) => ({ name: tool.name, description: tool.description }));
  return { name, tools, variables };
}

export function templateTools(name: string, variables: Variables): ToolInput[] {
  return readFolder(join(TEMPLATES, name), "tools", toolSchema, variables, []).map(({ value }) => value as ToolInput);
}
