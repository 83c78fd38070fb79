import { createStore } from "./store.js";

export interface Question {
  title: string;
  text: string;
  /** The verb on the button that agrees. */
  action: string;
  cancel?: string;
  danger?: boolean;
}

export const openQuestion = createStore<(Question & { answer(agreed: boolean): void }) | undefined>(undefined);

export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    openQuestion.set({
      ...question,
      answer(agreed) {
        openQuestion.set(undefined);
        resolve(agreed);
      },
    });
  });
}

export function confirmDiscard(): Promise<boolean> {
  return confirm({
    title: "Discard your changes?",
    text: "What you typed has not been saved.",
    action: "Discard",
    cancel: "Keep editing",
    danger: true,
  });
}
