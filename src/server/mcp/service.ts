import { z } from "zod";
import { type StatedVisitor, statedVisitorSchema } from "../../api/common.js";
import type { Meta, ToolService } from "../../mcp/service.js";
import { callTool, describeTools, failedCall } from "../../mcp/tools.js";
import { parseJson } from "../../protocol/parse-json.js";
import type { Caller } from "../../workspace/caller.js";
import type { Services } from "../../workspace/services.js";
import { statedVisitor } from "../../workspace/stated-visitor.js";
import { prepareCall } from "../../workspace/tools/call.js";
import { toolsFor } from "../../workspace/tools/workspace-tools.js";
import { problemOf } from "../http/problem-response.js";
import type { Http } from "../http/route.js";
import { checked } from "../http/serve-route.js";

const VISITOR_HEADER = "splicebox-visitor";
const VISITOR_META = "splicebox/visitor";

const stating = z.object({ visitor: statedVisitorSchema });

/** The tools of the caller's workspace. A visitor is stated beside the arguments, where no model can choose one. */
export function workspaceService(services: Services, caller: Caller, http: Http): ToolService {
  const header = http.env.incoming.headers[VISITOR_HEADER];

  function visitorIn(meta: Meta): StatedVisitor | undefined {
    // The header comes first: a gateway that sets it must not be overruled by what it passes on.
    const visitor = header === undefined ? meta?.[VISITOR_META] : (parseJson(String(header)) ?? null);
    return visitor === undefined ? undefined : checked(stating, { visitor }).visitor;
  }

  return {
    async list(meta): ReturnType<ToolService["list"]> {
      try {
        const stated = visitorIn(meta);
        const { toolbox } = await toolsFor(services, caller);
        return describeTools(toolbox, { channel: "mcp", visitor: stated && statedVisitor(caller, stated) });
      } catch (error) {
        throw new Error(problemOf(error, services.log, http.get("requestId")).message);
      }
    },
    async call(name, args, meta, giveUp): ReturnType<ToolService["call"]> {
      try {
        const { toolbox, context } = await prepareCall(services, caller, name, { visitor: visitorIn(meta) });
        return await callTool(toolbox, name, args, context, () =>
          AbortSignal.any([giveUp(), services.lifetime.stopping]),
        );
      } catch (error) {
        const { code, message } = problemOf(error, services.log, http.get("requestId"));
        return failedCall(code, message);
      }
    },
  };
}
