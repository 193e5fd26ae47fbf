import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { claudeProgram } from "./support/claude-code.ts";

// The first download takes longer than a test may.
await claudeProgram();

// The short form of `fuzz` is test/fuzz itself.
const parts = readdirSync("soak/parts")
  .map((file) => file.replace(/\.ts$/, ""))
  .filter((part) => part !== "fuzz");

// A second try would hide a fault that shows only now and then, which is the kind that a soak finds.
test.skipIf(process.platform !== "linux").each(parts)(
  "a short soak finds no fault: %s",
  { retry: 0, timeout: 180_000 },
  async (part) => {
    const args = ["soak/main.ts", part, "--seed", "1", "--scale", "0.005"];
    const { all } = await execa("tsx", args, { preferLocal: true, all: true, reject: false });
    expect(all).toMatch(/No fault was found\.$/);
  },
);
