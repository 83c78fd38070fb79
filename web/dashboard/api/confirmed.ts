import { confirm, type Question } from "../kit/confirm.js";
import { useAction } from "./queries.js";

/** `useAction`, for a change that cannot be undone: it asks first. */
export function useConfirmed<Input = void>(
  question: (input: Input) => Question,
  act: (input: Input) => Promise<unknown>,
  done?: string,
): (input: Input) => Promise<void> {
  const { run } = useAction(act, done);
  return async (input) => {
    if (await confirm({ danger: true, ...question(input) })) run(input);
  };
}
