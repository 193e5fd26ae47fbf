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

/** A list that is checked only up to its first wrong item, since a fault takes far more memory than its item. */
export const listOf = <List extends z.ZodArray<z.ZodType>>(list: List) =>
  z.preprocess((given: z.input<List>) => {
    if (!Array.isArray(given)) return given;
    const wrong = given.findIndex((item) => !list.element.validate(item));
    return wrong < 0 ? given : given.slice(0, wrong + 1);
  }, list);
