import {
  callResultSchema,
  callSchema,
  draftTestSchema,
  resumeSchema,
  testResultSchema,
  testSchema,
} from "../../api/tools.js";
import { forProgram, prepareCall } from "../../workspace/tools/call.js";
import { testDraft, testTool } from "../../workspace/tools/test.js";
import { type Route, route } from "../http/route.js";

export const callRoutes: Route[] = [
  route({
    method: "POST",
    path: "/tools/:name/call",
    summary: "Call a tool that has the api or mcp channel",
    needs: "tool:call",
    body: callSchema,
    reply: callResultSchema,
    async handle({ services, caller, params: { name }, body }) {
      const { toolbox, context } = await prepareCall(services, caller, name, body);
      return forProgram(await toolbox.call(name, body.arguments, { ...context, byProgram: true }, { kind: "api" }));
    },
  }),
  route({
    method: "POST",
    path: "/tools/:name/resume",
    summary: "Poll a job that a call left pending",
    needs: "tool:call",
    body: resumeSchema,
    reply: callResultSchema,
    async handle({ services, caller, params: { name }, body }) {
      const { toolbox, context } = await prepareCall(services, caller, name, body);
      return toolbox.resume({ tool: name, id: body.job }, context, { kind: "poll" });
    },
  }),
  route({
    method: "POST",
    path: "/tools/:name/test",
    summary: "Make a real call or a dry run, and see the rules, the request and the response",
    needs: "agent:update",
    body: testSchema,
    reply: testResultSchema,
    handle: ({ services, caller, params, body }) => testTool(services, caller, params.name, body),
  }),
  route({
    method: "POST",
    path: "/drafts/test",
    summary: "Test a tool that is not saved",
    needs: "agent:update",
    body: draftTestSchema,
    reply: testResultSchema,
    handle: ({ services, caller, body }) => testDraft(services, caller, body),
  }),
];
