import { Command, Option } from "commander";
import { collect, egressOptions, examples, modelOptions, withGroup } from "../options.js";
import type { ServeFlags } from "../serve-settings.js";
import { storeOptions } from "../store-options.js";

export const serveCommand: Command = new Command("serve")
  .summary("run the server")
  .description("Run the server. Logs go to standard output, as JSON.")
  .addHelpText(
    "after",
    examples(
      "splicebox serve",
      "splicebox serve --demo",
      "splicebox serve --data /var/lib/splicebox --public-url https://help.example.com --trust-proxy 127.0.0.1",
    ),
  )
  .hook("preAction", (command) => {
    // To commander, a switch's variable means yes whatever it holds.
    const isOff = /^(?:0|false|no|off|)$/i.test(process.env.SPLICEBOX_DEMO?.trim() ?? "");
    if (command.getOptionValueSource("demo") === "env" && isOff) command.setOptionValue("demo", false);
  })
  .action(async (flags: ServeFlags) => (await import("../run/serve.js")).runServe(flags));

withGroup(serveCommand, "Server:", [
  new Option("--demo", "run the demo shop: on loopback, with a temporary store and its own mailbox").env(
    "SPLICEBOX_DEMO",
  ),
  new Option("--port <number>", "the port to listen on; 8787 by default, and 0 takes a free one").env("SPLICEBOX_PORT"),
  new Option("--host <address>", "the address to listen on; 127.0.0.1 by default").env("SPLICEBOX_HOST"),
  new Option("--public-url <url>", "where people reach this server").env("SPLICEBOX_PUBLIC_URL"),
  new Option("--trust-proxy <address>", "believe X-Forwarded-For from this address or CIDR; repeatable")
    .argParser(collect)
    .env("SPLICEBOX_TRUST_PROXY"),
  new Option("--smtp-url <url>", "the mail server for codes and notices").env("SPLICEBOX_SMTP_URL"),
  new Option("--mail-from <address>", "the sender of that mail").env("SPLICEBOX_MAIL_FROM"),
  new Option("--max-calls <number>", "tool calls in flight at once; 256 by default").env("SPLICEBOX_MAX_CALLS"),
  new Option("--limit <name=value>", "change a limit, such as turn_seconds=30; repeatable")
    .argParser(collect)
    .env("SPLICEBOX_LIMIT"),
  new Option("--log-level <level>", "debug, info (the default), warn, error or silent").env("SPLICEBOX_LOG_LEVEL"),
]);
modelOptions(egressOptions(storeOptions(serveCommand)));
