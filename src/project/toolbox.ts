import type { Runtime } from "../call/runtime.js";
import { openToolbox } from "../call/toolbox.js";
import type { Toolbox } from "../call/toolbox-interface.js";
import type { OutboundRequest } from "../egress/flight.js";
import type { Transport } from "../egress/transport.js";
import type { Project } from "./load.js";

export function toolboxOf({ tools, secrets, languages }: Project, runtime: Runtime): Toolbox {
  return openToolbox({ tools: tools.map(({ input }) => input), secrets, languages, runtime }, { keepUnsafe: true });
}

/** A runtime whose requests go to `send`, which may answer them itself or change them on their way. */
export function intercepted(runtime: Runtime, send: Transport["send"]): Runtime {
  return { ...runtime, transport: { ...runtime.transport, send } };
}

/** The tool that a request is for. A token request is for none. */
export function toolOf({ headers }: OutboundRequest): string | undefined {
  return headers["x-splice-tool"];
}
