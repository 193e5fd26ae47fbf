import type { z } from "zod";

/** Undefined unless the text is JSON of this shape. */
export function jsonAs<Value>(schema: z.ZodType<Value>, text: string | undefined): Value | undefined {
  try {
    return schema.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}
