import { OpenApiConverter } from "@utcp/http";
import { UtcpClient } from "@utcp/sdk";
import { toolsOf } from "../harness/shop.mjs";

// It logs every call, and has no setting for that.
console.log = () => {};

export async function call({ apiUrl }) {
  const [{ name, description, path, id }] = toolsOf();
  const client = await UtcpClient.create();
  const manual = { name: "shop", call_template_type: "http", http_method: "GET", url: apiUrl };
  const tool = {
    name: `shop.${name}`,
    description,
    tags: [],
    inputs: { type: "object", properties: { [id.name]: { type: "string" } }, required: [id.name] },
    outputs: {},
    tool_call_template: { ...manual, url: `${apiUrl}${path}/{${id.name}}` },
  };
  await client.config.tool_repository.saveManual(manual, { tools: [tool] });
  return (value) => client.callTool(tool.name, { [id.name]: value });
}

export const importApi = () => (text) => new OpenApiConverter(JSON.parse(text)).convert().tools.length;
