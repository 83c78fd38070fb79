export { checkGrounding, type Grounding } from "./check.js";
export { type GroundingContext, type GroundingMessage, gatherEvidence, type Source } from "./sources.js";
export { isStandIn } from "./stand-ins.js";
export { wholeMatcher } from "./whole.js";
