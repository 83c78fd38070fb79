const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Counts each turn in the period in which it ends. */
export class Tally {
  /** The first few that were not a refusal. */
  faults = [];
  #answered = [];
  #refused = [];
  #errors = 0;

  timed = async (turn) => {
    const began = performance.now();
    try {
      const reply = await turn();
      this.#answered.push(performance.now() - began);
      return reply;
    } catch (error) {
      if (error.status === 429 || error.code === "overloaded") this.#refused.push(error.ms);
      else {
        this.#errors++;
        if (this.faults.length < 5) this.faults.push(error.message);
      }
      throw error;
    }
  };

  endPeriod() {
    const [answered, refused, errors] = [this.#answered.splice(0), this.#refused.splice(0), this.#errors];
    this.#errors = 0;
    return {
      turns: answered.length,
      p50: percentile(answered, 0.5),
      p99: percentile(answered, 0.99),
      refused: refused.length,
      refusedP99: percentile(refused, 0.99),
      errors,
    };
  }
}
