import { Command, Option } from "commander";
import { dirOption, egressOptions, examples } from "../options.js";
import type { CurlFlags, OpenApiFlags } from "../run/import.js";

function writingOptions(command: Command): Command {
  command
    .addOption(dirOption())
    .addOption(
      new Option(
        "--verified-only <answer>",
        "who may use the tools: true for verified visitors, false for anyone",
      ).choices(["true", "false"]),
    )
    .option("--force", "replace a tool file that is there already")
    .option("--json", "print what was done as JSON");
  return egressOptions(command);
}

const curl = writingOptions(new Command("curl").option("--name <name>", "the tool's name, in place of a guess"))
  .summary("make a tool from a cURL command")
  .description("Make a tool from a cURL command, which is never run. Its credentials go to .env.")
  .argument("[source]", "the command in quotes, a URL to GET, or a file; leave it out to paste or pipe the command")
  .addHelpText(
    "after",
    examples(
      "splicebox import curl",
      `splicebox import curl "curl https://api.shop.example/orders/4821 -H 'X-Api-Key: 6f1d0c9a'"`,
      "splicebox import curl request.sh --name get_order",
    ),
  )
  .action(async (source: string | undefined, flags: CurlFlags) =>
    (await import("../run/import.js")).runImportCurl(source, flags),
  );

const openapi = writingOptions(
  new Command("openapi")
    .addOption(
      new Option("--only <operations>", 'tool names or "GET /path", with * for anything; repeatable').argParser(
        (value, earlier: string[] = []) => [...earlier, ...value.split(",").filter((part) => part.trim())],
      ),
    )
    .addOption(new Option("--all", "import every operation").conflicts("only"))
    .option("--list", "show the operations, and write nothing")
    .option("--base-url <url>", "call this address instead of the document's server"),
)
  .summary("make tools from an OpenAPI document")
  .description("Make tools from a Swagger 2.0 or OpenAPI 3 document. In a terminal, it asks which operations.")
  .argument("<source>", "a JSON or YAML file (also .gz), a URL, or - for standard input")
  .addHelpText(
    "after",
    examples(
      "splicebox import openapi openapi.yaml",
      "splicebox import openapi https://api.shop.example/openapi.json --only get_order,'list_*'",
    ),
  )
  .action(async (source: string, flags: OpenApiFlags) =>
    (await import("../run/import.js")).runImportOpenApi(source, flags),
  );

export const importCommand: Command = new Command("import")
  .summary("make tools from a cURL command or an OpenAPI document")
  .description("Write tool files from what your API's docs already hold.")
  .addCommand(curl)
  .addCommand(openapi)
  .addHelpText("after", examples("splicebox import curl", "splicebox import openapi openapi.yaml"));
