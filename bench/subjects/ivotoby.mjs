import { OpenAPIServer, OpenAPISpecLoader, StreamableHttpServerTransport } from "@ivotoby/openapi-mcp-server";

export function importApi() {
  const loader = new OpenAPISpecLoader({ verbose: false });
  return async (text) => loader.parseOpenAPISpec(await loader.loadOpenAPISpec("", "inline", text)).size;
}

export async function serve({ apiUrl, port, openApi }) {
  const server = new OpenAPIServer({
    name: "shop",
    version: "1",
    apiBaseUrl: apiUrl,
    openApiSpec: "inline",
    specInputMethod: "inline",
    inlineSpecContent: JSON.stringify(openApi),
    toolsMode: "all",
    verbose: false,
  });
  await server.start(new StreamableHttpServerTransport(port, "127.0.0.1", "/mcp", undefined, false));
  return { streams: true };
}
