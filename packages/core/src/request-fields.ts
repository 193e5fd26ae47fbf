import { z } from "zod";

export const text = z.string().min(1).max(4096);
export const offset = z.coerce.number<string | number>().int().nonnegative().default(0);
/** A larger limit is lowered to the most, and the reply says which one was used. */
export const limit = (usual: number, most: number) =>
  z.coerce
    .number<string | number>()
    .int()
    .nonnegative()
    .default(usual)
    .transform((asked) => Math.min(asked, most))
    .describe(`At most ${most}`);
