export { checkGrounding, type Grounding } from "./check.js";
export type { GroundingContext, GroundingMessage, Source } from "./sources.js";
export { isStandIn } from "./stand-ins.js";
