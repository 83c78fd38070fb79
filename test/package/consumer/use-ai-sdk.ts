import type { ToolSet } from "ai";
import { createToolbox } from "splicebox";
import { toAiSdkTools } from "splicebox/ai-sdk";

const tools: ToolSet = toAiSdkTools(createToolbox({ tools: [] }));
console.log(tools);
