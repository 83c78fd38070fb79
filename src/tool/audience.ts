import { wordsOfName } from "../extract/parameter-kind.js";
import { effectOf } from "../protocol/effect.js";
import { credentialPlaces, readAt } from "./credential-places.js";
import type { Issue } from "./invalid-tool.js";
import { type LinkedLookup, type LinkedTool, linkTool } from "./link.js";
import type { Parameter } from "./parameters.js";
import { holdsRecordId, namesPerson, namesRecord, namesWholeRecord } from "./records.js";
import { keyOf } from "./template.js";
import type { PlaceholderUse } from "./templated-fields.js";
import type { Tool, ToolsByName } from "./tool.js";

/** Who can use a tool: anyone, any verified visitor, or each visitor for their own records only. */
export const AUDIENCES = ["anyone", "verified", "own"] as const;
export type Audience = (typeof AUDIENCES)[number];

const PROOF = /^(?:user|visitor\.(?:email|phone|claims\..+))$/;
const NOTE = /\b(?:comment|memo|note|reason|remark)s?$/;
/** The names under which a write's contact says whose record is meant: `email`, `customer_phone_number`. */
const OWN_CONTACT =
  /^(?:(?:account|billing|booking|buyer|client|contact|current|customer|filter|guest|member|order|owner|patient|requester|user|visitor) ?)*(?:$|(?:e ?)?mail|(?:cell ?)?phone|mobile|tel|msisdn|whats ?app)/;

/** The access that really applies to a tool, whichever of its fields brings it about. */
export function audienceOf(unlinked: Tool, tools: ToolsByName): Audience {
  const tool = linkTool(unlinked, tools);
  if (tool.verifiedOnly) return isTiedToVisitor(tool, tools) ? "own" : "verified";
  return sentPlaceholders(tool).some((name) => PROOF.test(name)) ? "own" : "anyone";
}

/** Whether a tool uses the owner's credential without telling the API who is asking, and no rule says who may. */
export function needsStatedAudience(tool: Tool, tools: ToolsByName): boolean {
  const { definition, placeholders, parameters, lookups } = linkTool(tool, tools);
  const hasCredential =
    credentialPlaces(definition).some((place) => place[0] !== "identity_secret" && readAt(definition, place)) ||
    placeholders.some(({ name }) => keyOf(name, "secret"));
  const hasRule =
    typeof definition.owner === "object" ||
    parameters.some(({ from }) => from) ||
    lookups.some(({ ties }) => ties.length > 0);
  return hasCredential && !hasRule && !tellsWhoIsAsking(tool);
}

/** What is missing when an owner saves a tool. `written` holds the fields as they wrote them, with no defaults. */
export function audienceIssues(tool: Tool, tools: ToolsByName, written: { verified_only?: unknown }): Issue[] {
  if (typeof written.verified_only === "boolean" || !needsStatedAudience(tool, tools)) return [];
  const message =
    "Say who may use this tool: it uses your credential, and does not tell the API who is asking. Write verified_only: false for anyone, or verified_only: true for verified visitors.";
  return [{ path: "verified_only", message }];
}

/** A record's id that a verified-only tool takes from the host page, where a visitor can change it. */
export function uncheckedPageValue(tool: LinkedTool, tools: ToolsByName): PlaceholderUse | undefined {
  if (!tool.verifiedOnly || tool.definition.owner === "anyone" || isTiedToVisitor(tool, tools)) return undefined;
  return tool.placeholders.find(({ name }) => holdsRecordId(keyOf(name, "page") ?? ""));
}

/** The parameter of a verified-only tool by which one visitor could reach another's record. */
export function uncheckedRecord(tool: LinkedTool, tools: ToolsByName): Parameter | undefined {
  if (!needsCheck(tool)) return undefined;
  const checked = checkedParameters(tool, tools, []);
  const anchors = checked.filter(isAlwaysSent);
  return tool.parameters
    .filter((record) => !anchors.some((anchor) => covers(anchor, record, tool, tools)))
    .flatMap((record) => namedBy(record, tool, tools))
    .find((parameter) => !checked.includes(parameter));
}

/** The parameters with which the visitor picks the record that `record` holds: itself, or those behind its `value`. */
function namedBy(record: Parameter, tool: LinkedTool, tools: ToolsByName): Parameter[] {
  if (record.filledWith !== "value") return namesRecord(record) ? [record] : [];
  if (!namesRecord({ ...record, filledWith: undefined })) return [];
  // A set visits what is added to it during the loop.
  const fields = new Set([record.path]);
  for (const place of fields) {
    for (const { field, path } of tool.policy.references) {
      if (!field.startsWith(`${place}.`)) continue;
      const lookup = tool.policy.lookups.find(({ name }) => name === path[0]);
      const source = lookup && tools.get(lookup.tool);
      // It picks among the visitor's own records.
      if (source && isTiedToVisitor(linkTool(source, tools), tools)) return [];
      const read = lookup ?? (path[0] === "args" && tool.parameters.find(({ name }) => name === path[1]));
      if (read) fields.add(read.path);
    }
  }
  return tool.parameters.filter(({ path, filledWith, contact }) => fields.has(path) && !filledWith && !contact);
}

/** Whether only a `from` or a lookup can keep this tool to the visitor's own records. */
function needsCheck(tool: Tool): boolean {
  return tool.verifiedOnly && tool.definition.owner === undefined && !isTiedDirectly(tool);
}

/** Whether a verified-only tool asks the API the same for every visitor, and its owner has not said that this is meant. */
export function asksForAnybody(tool: LinkedTool): boolean {
  const isAnchored = tool.parameters.some(
    (parameter) => (parameter.from || isTiedByLookup(parameter, tool)) && isAlwaysSent(parameter),
  );
  return !isAnchored && needsCheck(tool);
}

/** Whether a call could name somebody else's record, when its lookups have proven only the ties in `proven`. */
export function leavesRecordUnchecked(tool: LinkedTool, proven: LinkedLookup[], tools: ToolsByName): boolean {
  const narrowed = { ...tool, lookups: proven };
  const known = proven.flatMap(({ ties, serves, arguments: args }) =>
    serves ? [serves.name, ...args.map(([, from]) => from)] : ties,
  );
  // A record with a lookup of its own is not covered by another record's.
  const isLost = ({ ties }: LinkedLookup): boolean =>
    !ties.some((name) => known.includes(name)) &&
    tool.parameters.some((parameter) => ties.includes(parameter.name) && namesRecord(parameter));
  return (
    (needsCheck(tool) && tool.lookups.some(isLost)) ||
    asksForAnybody(narrowed) ||
    uncheckedRecord(narrowed, tools) !== undefined
  );
}

/** Whether checking `anchor` also keeps `record` to what is the visitor's. */
function covers(anchor: Parameter, record: Parameter, { url }: Tool, tools: ToolsByName): boolean {
  const source = tools.get(anchor.from?.tool ?? "");
  // The read that checks the anchor is given this record too, and finds nothing for somebody else's.
  if (source?.parameters.some(({ name, filledWith }) => name === record.name && !filledWith)) return true;
  if (record.location === "path")
    return anchor.location === "path" && url.slots.indexOf(anchor.name) < url.slots.indexOf(record.name);
  return !namesWholeRecord(record) || anchor.filledWith === "source" || namesPerson(anchor);
}

function isTiedToVisitor(tool: LinkedTool, tools: ToolsByName, chain: string[] = []): boolean {
  if (typeof tool.definition.owner === "object" || isTiedDirectly(tool)) return true;
  return tool.definition.owner !== "anyone" && checkedParameters(tool, tools, chain).some(isAlwaysSent);
}

/** The parameters that a lookup ties to the visitor, and those with a `from` whose read gives only what is the visitor's. */
function checkedParameters(tool: LinkedTool, tools: ToolsByName, chain: string[]): Parameter[] {
  const { name } = tool.definition;
  return tool.parameters.filter((parameter) => {
    if (isTiedByLookup(parameter, tool)) return true;
    const source = parameter.from && !chain.includes(parameter.from.tool) && tools.get(parameter.from.tool);
    return source && isTiedToVisitor(linkTool(source, tools), tools, [...chain, name]);
  });
}

function isTiedByLookup({ name }: Parameter, { lookups }: LinkedTool): boolean {
  return lookups.some(({ ties }) => ties.includes(name));
}

export function isAlwaysSent({ required, filledWith, schema }: Parameter): boolean {
  return required || filledWith === "source" || Boolean(schema.default);
}

/** A contact parameter is kept to the visitor's own only in a verified-only tool. */
function isTiedDirectly(tool: Tool): boolean {
  return (
    tellsWhoIsAsking(tool) || (tool.verifiedOnly && tool.parameters.some((parameter) => identifies(parameter, tool)))
  );
}

/** Whether a contact says who is asking. The new address in `change_email`, or one for a receipt, does not. */
function identifies({ name, contact }: Parameter, { definition }: Tool): boolean {
  if (!contact || effectOf(definition) === "read") return contact !== undefined;
  return OWN_CONTACT.test(wordsOfName(name)) && !wordsOfName(definition.name).includes(` ${contact}`);
}

function tellsWhoIsAsking(tool: Tool): boolean {
  return (
    tool.definition.forward_identity || sentPlaceholders(tool).some((name) => PROOF.test(name) || name === "visitor.id")
  );
}

/** The placeholders without which the request does not leave, but for those in a write's note, which no API checks. */
function sentPlaceholders({ placeholders, definition }: Tool): string[] {
  const isNote = (path: string): boolean => NOTE.test(wordsOfName(path)) && effectOf(definition) === "write";
  return placeholders.flatMap(({ name, fallback, kind, path }) =>
    fallback === undefined && kind !== "owner" && path !== "job.poll_url" && !isNote(path) ? name : [],
  );
}
