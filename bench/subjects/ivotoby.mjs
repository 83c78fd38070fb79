import { OpenAPIServer, OpenAPISpecLoader, StreamableHttpServerTransport } from "@ivotoby/openapi-mcp-server";
import { toolsOf } from "../harness/shop.mjs";

export function importApi() {
  const loader = new OpenAPISpecLoader({ verbose: false });
  return async (text) => loader.parseOpenAPISpec(await loader.loadOpenAPISpec("", "inline", text)).size;
}

export async function serve({ apiUrl, port }) {
  const [{ name, description, path, id }] = toolsOf();
  const parameters = [{ ...id, in: "path", required: true, schema: { type: "string" } }];
  const paths = { [`${path}/{${id.name}}`]: { get: { operationId: name, description, parameters } } };
  const server = new OpenAPIServer({
    name: "shop",
    version: "1",
    apiBaseUrl: apiUrl,
    openApiSpec: "inline",
    specInputMethod: "inline",
    inlineSpecContent: JSON.stringify({ openapi: "3.0.0", info: { title: "Shop", version: "1" }, paths }),
    toolsMode: "all",
    verbose: false,
  });
  await server.start(new StreamableHttpServerTransport(port, "127.0.0.1", "/mcp", undefined, false));
  return { streams: true };
}
