import type { Tokens } from "@sumeru/core";
import { z } from "zod";

const count = z.int().nonnegative();
/** Not yet a stable part of the protocol, so the SDK's types leave it out. */
const usageSchema = z.object({
  totalTokens: count.nullish(),
  inputTokens: count,
  outputTokens: count,
  thoughtTokens: count.nullish(),
  cachedReadTokens: count.nullish(),
  cachedWriteTokens: count.nullish(),
});

/** Agents differ on whether input includes cached tokens and output includes thoughts. Their total tells which. */
export function tokensOf(response: object): Tokens | null {
  const usage = "usage" in response && usageSchema.safeParse(response.usage).data;
  if (!usage) return null;
  const { inputTokens: input, outputTokens: output } = usage;
  const cached = (usage.cachedReadTokens ?? 0) + (usage.cachedWriteTokens ?? 0);
  const thought = usage.thoughtTokens ?? 0;
  const uncounted = (usage.totalTokens ?? 0) - input - output;
  const isApart = (tokens: number): boolean => uncounted === tokens || uncounted >= cached + thought;
  const cachedApart = isApart(cached);
  const thoughtApart = isApart(thought) && uncounted >= thought + (cachedApart ? cached : 0);
  return { input: input + (cachedApart ? cached : 0), output: output + (thoughtApart ? thought : 0) };
}
