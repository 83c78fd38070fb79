import fc from "fast-check";

// Property tests repeat exactly. SEED=123 npm test explores other inputs.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
