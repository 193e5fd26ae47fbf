import { z } from "zod";

/** The `memory` section of sumeru.yaml. */
export const memorySettingsSchema = z.strictObject({
  timeoutMs: z.int().positive().max(60_000).default(5000).describe("A message then goes on without recall"),
});
export type MemorySettings = z.infer<typeof memorySettingsSchema>;
