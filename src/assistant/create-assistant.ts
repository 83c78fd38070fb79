import type { Assistant } from "./assistant-interface.js";
import type { AssistantOptions } from "./options.js";
import { createSetup } from "./setup.js";
import { decide } from "./turn/decide.js";
import { followUp } from "./turn/follow-up.js";
import { runTurn } from "./turn/run.js";

/** Keeps no timer, socket or conversation of its own, so one that is dropped without `close` leaves nothing behind. */
export function createAssistant(options: AssistantOptions): Assistant {
  const setup = createSetup(options);
  return {
    reply: (input) => runTurn(setup, input),
    decide: (input) => decide(setup, input),
    followUp: (input) => followUp(setup, input),
    ready: setup.ready,
    close: setup.close,
  };
}
