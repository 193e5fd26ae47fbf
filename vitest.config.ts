import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    // Many tests start real programs, and CI machines are small.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    // Real agents and browsers can stall on a busy machine. A test that needed its second try is named in the output.
    retry: process.env.CI ? 1 : 0,
    expect: { requireAssertions: true, poll: { timeout: 15_000, interval: 25 } },
  },
});
