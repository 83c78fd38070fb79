// The labels of the choices that code offers: tools, articles, records and enum members.
import type { Option, RecordChoice } from "../../engine/index.js";
import { isKnownToVisitors } from "../../extract/shape.js";
import type { CardItem } from "../../protocol/card.js";
import type { OfferedChoice, Question } from "../../protocol/history.js";
import type { Json } from "../../protocol/json.js";
import { MOST_CHOICES } from "../../protocol/turn-event.js";
import type { TurnFacts } from "../turn-view.js";
import { inline } from "./inline.js";
import { actionName, memberLabel } from "./tool-texts.js";

const NAME_KEY = /^(?:name|title|label|display_?name)$/i;

export function toolChoice(turn: TurnFacts, tool: string): OfferedChoice {
  return { label: actionName(turn, tool), request: { tool, arguments: {} } };
}

export function personChoice({ phrases }: TurnFacts): OfferedChoice {
  return { label: phrases.talkToPerson, person: true };
}

/** An article goes by its last heading, and by its title too where another has that heading. */
export function optionChoices(turn: TurnFacts, options: Option[]): OfferedChoice[] {
  const passages = options.flatMap((option) => ("passage" in option ? option.passage : []));
  const lastOf = ({ title, heading }: (typeof passages)[number]): string => heading?.split(" › ").at(-1) ?? title;
  return options.map((option) => {
    if ("tool" in option) return toolChoice(turn, option.tool);
    const { passage } = option;
    const isShared = passages.some((other) => lastOf(other) === lastOf(passage) && other.title !== passage.title);
    return { label: isShared ? `${passage.title}: ${lastOf(passage)}` : lastOf(passage), passage };
  });
}

/** The members of the enum that a question asks for, if they are few enough. */
export function memberChoices({ setup, context }: TurnFacts, question: Question): OfferedChoice[] {
  const [name = "", another] = question.missing;
  const tool = setup.profiles.get(question.tool ?? "");
  const schema = tool?.parameters.properties[name];
  if (!tool || !schema?.enum || another || schema.enum.length > MOST_CHOICES) return [];
  return schema.enum.map((member) => ({
    label: inline(memberLabel(tool, schema, member, context.language)),
    request: { tool: tool.name, arguments: { ...question.arguments, [name]: member } },
  }));
}

/** A record goes by what its listing's card shows of it, with its id if customers know ids of that kind. */
export function recordChoices(turn: TurnFacts, records: RecordChoice[], question?: Question): OfferedChoice[] {
  const schema = turn.setup.tools.get(question?.tool ?? "")?.parameters.properties[question?.missing[0] ?? ""];
  const isKnown = isKnownToVisitors(schema ?? {});
  const labels = records.map((record) => partsOf(turn, record).join(" · "));
  return records.map(({ row, request }, at) => {
    const label = labels[at] ?? "";
    const id = inline(row.value ?? "");
    const isTwin = labels.filter((other) => other.slice(0, 60) === label.slice(0, 60)).length > 1;
    const needsId = id && !label.startsWith(id) && (!label || isTwin || (isKnown && !label.includes(id)));
    return { label: needsId ? [id, label].filter(Boolean).join(" · ") : label, request };
  });
}

/** Fields that the owner has not chosen to show stay out of a label, except a name. */
function partsOf({ setup }: TurnFacts, { look: { tool, card }, row }: RecordChoice): string[] {
  // A card may leave records out, or list something else.
  const values = Object.values(row.record).map(inline);
  const isItsOwn = (one?: CardItem): boolean =>
    [one?.title, one?.subtitle].some((text) => text && values.includes(inline(text)));
  const item = [card?.items?.[row.position], card].find(isItsOwn) as CardItem | undefined;
  const fields = Object.entries(row.record).filter(([, value]) => typeof value === "string" && value !== row.value);
  const named = fields.filter(([key]) => NAME_KEY.test(key));
  const mayShow = !card && setup.tools.get(tool)?.responseFields;
  const parts: (Json | undefined)[] = item
    ? [item.title, item.subtitle, item.value]
    : [...named, ...(mayShow ? fields.filter((field) => !named.includes(field)) : [])].map(([, value]) => value);
  return parts.flatMap((part) => (part ? inline(part) : [])).slice(0, 3);
}
