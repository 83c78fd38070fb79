import type { Project } from "../../project/load.js";
import type { Visitor } from "../../protocol/visitor.js";
import { count, indent, paint } from "../terminal.js";
import { COMMANDS } from "./interactive.js";

const DEMO_MESSAGES: [message: string, shows: string][] = [
  ["Do you sell ferns?", "a signed call to the shop's API, and a card"],
  ["Where is my order?", "it lists your orders; pick one"],
  ["Book a repotting tomorrow at 3pm", "a write waits for your yes"],
  ["I want to return order ORD-4790", "rules, and a refund from code; ORD-4655 is too old"],
  ["What is your return policy?", "an answer from the knowledge pages"],
  ["What's left on gift card GC-7733?", "an API behind OAuth"],
  ["I need a quote for 40 plants", "a slow job, followed up"],
  ["Verkauft ihr Farne?", "a second language"],
];

/** What stands above the first prompt. */
export function welcome(project: Project, modelName: string, visitor: Visitor | undefined, demo = false): string {
  const facts = [count(project.tools.length, "tool"), modelName === "built-in" ? "built-in engine" : modelName];
  const contact = visitor?.email ?? visitor?.phone;
  const who = contact
    ? `You are signed in as ${demo ? "the customer " : ""}${contact}. To be a stranger, add --as anonymous.`
    : "You are a visitor who has proven nothing. To be a customer, add --as EMAIL.";
  const suggested = project.agent.suggested_questions ?? [];
  const examples = project.tools.flatMap(({ definition }) => definition.examples?.[0] ?? []).slice(0, 5);
  const ideas = demo
    ? DEMO_MESSAGES.map(([message, shows]) => message.padEnd(35) + paint("dim", shows))
    : suggested.length > 0
      ? suggested
      : examples;
  return [
    `${paint("bold", project.agent.name ?? "Splicebox")}  ${paint("dim", [...(demo ? ["demo plant shop"] : []), ...facts].join(" · "))}\n${who}`,
    ...(ideas.length > 0 ? [`Try:\n${indent(ideas.join("\n"))}`] : []),
    `${paint("dim", COMMANDS)}\n`,
  ].join("\n\n");
}
