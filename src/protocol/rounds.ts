/** How many rounds of calls one message may take, unless the agent says otherwise. */
export const DEFAULT_ROUNDS = 3;
export const MOST_ROUNDS = 10;
