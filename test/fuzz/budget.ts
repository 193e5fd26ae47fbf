// `npm test` runs each check briefly on one seed. `npm run soak` sets these two, for longer and on others.
export const seed = Number(process.env.FUZZ_SEED ?? 1);
export const scale = Number(process.env.FUZZ_SCALE ?? 1);

/** Options for a test. */
export const patience = { timeout: 180_000 * scale };

/** Options for fast-check. Most of these properties change a house, so a failure is reported as it was found. */
export const runs = (short) => ({ seed, numRuns: Math.ceil(short * scale), endOnFailure: true });
