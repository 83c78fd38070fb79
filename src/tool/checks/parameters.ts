import { suggest } from "../../extract/suggest.js";
import { isObject } from "../../protocol/json.js";
import { convert, isGiven, memberText } from "../convert.js";
import type { Issue } from "../invalid-tool.js";
import { type Parameter, typesOf } from "../parameters.js";
import type { Tool } from "../tool.js";
import { fixedQueryNames } from "../url-template.js";
import type { Check } from "./check.js";

export const parameterChecks: Check[] = [
  {
    reads: ["parameters"],
    *check({ definition, parameters }): Iterable<Issue> {
      const names = parameters.map(({ name }) => name);
      for (const [index, parameter] of parameters.entries()) {
        const { name, path } = parameter;
        if (parameters.slice(0, index).some((earlier) => sameName(earlier, parameter)))
          yield { path, message: `There is another parameter named "${name}". Rename or remove one.` };
        if (name === "__proto__") yield { path, message: "This name is reserved. Choose another." };
        yield* valueIssues(parameter);
      }
      const listed = Array.isArray(definition.parameters) ? [] : (definition.parameters?.required ?? []);
      for (const name of listed.filter((name) => !names.includes(name))) {
        yield {
          path: "parameters.required",
          message: `"${name}" is not among the properties.${suggest(name, names) || " Add it."}`,
        };
      }
    },
  },
  {
    reads: ["url", "parameters", "language_param"],
    *check({ url, parameters }): Iterable<Issue> {
      const names = parameters.map(({ name }) => name);
      for (const slot of url.slots.filter((slot) => !names.includes(slot))) {
        yield {
          path: "url",
          message: `The slot {${slot}} has no parameter.${suggest(slot, names) || ` Add { name: ${slot} } to parameters.`}`,
        };
      }
      for (const { name, path, location, schema } of parameters) {
        if (location === "path" && !url.slots.includes(name)) {
          yield {
            path,
            message: `"${name}" goes in the path, but the URL has no slot for it. Add {${name}} to the URL.`,
          };
        } else if (location !== "path" && url.slots.includes(name)) {
          yield {
            path,
            message: `{${name}} is a slot in the URL, so it cannot go in the ${location}. Remove its location.`,
          };
        }
        if ((location === "path" || location === "header") && typesOf(schema).includes("object")) {
          yield { path, message: `An object cannot go in the ${location}. Send it in the query or the body.` };
        }
      }
    },
  },
  {
    reads: ["url", "parameters", "query_params", "headers", "body_template", "auth"],
    *check(tool): Iterable<Issue> {
      for (const parameter of tool.parameters) {
        if (!fixedNames(tool, parameter).some((fixed) => overrides(parameter, fixed))) continue;
        const message = `"${parameter.name}" also has a fixed value in the ${parameter.location}, which it could override. Remove one of them.`;
        yield { path: parameter.path, message };
      }
    },
  },
];

function sameName(a: Parameter, b: Parameter): boolean {
  const headers = a.location === "header" && b.location === "header";
  return headers ? a.name.toLowerCase() === b.name.toLowerCase() : a.name === b.name;
}

function* valueIssues({ path, schema }: Parameter): Iterable<Issue> {
  if (JSON.stringify(schema).includes('"$ref":"'))
    yield { path, message: "$ref is not followed. Write the schema out in place." };
  if (!isGiven(schema.default)) return;
  const { type, enum: members } = schema;
  const converted = convert(schema.default, { type }, "The default");
  if (converted.problem) yield { path: `${path}.default`, message: converted.problem };
  else if (
    members &&
    typeof converted.value !== "object" &&
    !members.some((member) => memberText(member) === String(converted.value))
  ) {
    yield { path: `${path}.default`, message: `The default must be one of: ${members.map(memberText).join(", ")}.` };
  }
}

function fixedNames({ definition, url }: Tool, { location, placed }: Parameter): string[] {
  const { auth, query_params = {}, headers = {}, body_template } = definition;
  const key = auth.type === "api_key" && auth.in === location ? [auth.name] : [];
  if (location === "query") return [...fixedQueryNames(url), ...Object.keys(query_params), ...key];
  if (location === "header")
    return [
      ...Object.keys(headers),
      ...key,
      ...(auth.type === "oauth2" && auth.token_header ? [auth.token_header] : []),
    ];
  return location === "body" && !placed && isObject(body_template) ? Object.keys(body_template) : [];
}

function overrides({ name, location, schema }: Parameter, fixed: string): boolean {
  if (location === "header") return name.toLowerCase() === fixed.toLowerCase();
  if (!fixed.startsWith(`${name}[`)) return name === fixed;
  // An object is sent as `name[key]`, so it reaches a fixed `name[key]` unless its properties leave that key out.
  const declared = Object.keys(schema.properties ?? {});
  return (
    declared.length === 0 ||
    Boolean(schema.additionalProperties) ||
    declared.some((key) => fixed.startsWith(`${name}[${key}]`))
  );
}
