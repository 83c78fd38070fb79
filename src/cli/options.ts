import { type Command, Option } from "commander";

export interface EgressFlags {
  allow?: string[];
  egressProxy?: string;
  ca?: string[];
}

export interface ProjectFlags extends EgressFlags {
  dir: string;
  envFile?: string;
  demo?: boolean;
}

export interface ModelFlags {
  model?: string;
  modelUrl?: string;
  modelEffort?: string;
  modelSilence?: string;
  embeddings?: string;
}

export interface VisitorFlags {
  as?: string;
  claim?: string[];
  language?: string;
  screen?: string;
  page?: string[];
  userToken?: string;
}

/** The closing section of a command's help. */
export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

export function dirOption(): Option {
  return new Option("--dir <folder>", "the project folder").default(".", "this folder").env("SPLICEBOX_DIR");
}

export function egressOptions(command: Command): Command {
  return withGroup(command, "Network:", [
    new Option("--allow <host>", "let tools reach a private or plain-HTTP host, host:port or CIDR; repeatable")
      .argParser(collect)
      .env("SPLICEBOX_ALLOW"),
    new Option("--egress-proxy <url>", "send outgoing requests through this proxy").env("SPLICEBOX_EGRESS_PROXY"),
    new Option("--ca <file>", "also trust the certificates in this PEM file; repeatable")
      .argParser(collect)
      .env("SPLICEBOX_CA"),
  ]);
}

export function projectOptions(command: Command): Command {
  withGroup(command, "Project:", [
    dirOption(),
    new Option("--env-file <file>", "read secrets and variables from this file instead of .env"),
    new Option("--demo", "start the demo plant shop and use its project folder"),
  ]);
  return egressOptions(command);
}

export function modelOptions(command: Command): Command {
  return withGroup(command, "Model:", [
    new Option(
      "--model <provider/name>",
      "from openai, anthropic, gemini, azure, deepseek, groq, mistral, openrouter, ollama or openai-compatible; or built-in",
    ).env("SPLICEBOX_MODEL"),
    new Option("--model-url <url>", "the model server's base URL; needs no --allow").env("SPLICEBOX_MODEL_URL"),
    new Option("--model-effort <level>", "how much it thinks: none, low, medium or high").env("SPLICEBOX_MODEL_EFFORT"),
    new Option("--model-silence <seconds>", "how long it may send nothing; 15 by default").env(
      "SPLICEBOX_MODEL_SILENCE",
    ),
    new Option("--embeddings <choice>", "local (the default), off, or provider/name").env("SPLICEBOX_EMBEDDINGS"),
  ]);
}

export function visitorOptions(command: Command): Command {
  return withGroup(command, "Visitor:", [
    new Option("--as <email>", 'be a visitor who has proven this email or +phone, or "anonymous"'),
    new Option("--claim <key=value>", "a proven claim about that visitor; repeatable").argParser(collect),
    new Option("--language <tag>", "the visitor's language, such as de"),
    new Option("--screen <name>", "the screen that the visitor is on"),
    new Option("--page <key=value>", "a value from the host page; repeatable").argParser(collect),
    new Option("--user-token <token>", "the visitor's own token for your API: {{user}}").env("SPLICEBOX_USER_TOKEN"),
  ]);
}

export function withGroup(command: Command, heading: string, options: Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup(heading));
  return command;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
