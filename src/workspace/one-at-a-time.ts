/** Runs a stream's steps in the order in which they are given. */
export function oneAtATime({ end }: { end(): void }): (step: () => unknown) => void {
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    // A step that failed ends all later ones, or the client could be sent a message past a gap.
    last = last.then(step);
    last.catch(end);
  };
}
