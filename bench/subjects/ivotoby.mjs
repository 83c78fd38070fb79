import { OpenAPISpecLoader } from "@ivotoby/openapi-mcp-server";

export function importApi() {
  const loader = new OpenAPISpecLoader({ verbose: false });
  return async (text) => loader.parseOpenAPISpec(await loader.loadOpenAPISpec("", "inline", text)).size;
}
