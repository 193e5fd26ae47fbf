import { type TrialResult, tokensOf } from "../trial/result.ts";
import type { Spending } from "./out-folder.ts";

export interface Limits {
  maxTokens?: number;
  maxCost?: number;
}

/** What an experiment has spent. Tokens count as they are spent, and cost when a trial ends, since it is known no sooner. */
export class Budget {
  tokens: number;
  costUsd: number;
  #blind: string | null = null;

  constructor(
    private readonly limits: Limits,
    spent: Spending,
  ) {
    this.tokens = spent.tokens;
    this.costUsd = spent.costUsd;
  }

  /** `counted` of its tokens were added while it ran. */
  add(result: TrialResult, counted = 0): void {
    const tokens = tokensOf(result);
    this.tokens += Math.max(0, (tokens ?? 0) - counted);
    this.costUsd += result.costUsd ?? 0;
    if (result.status === "error" || result.turns === 0 || result.agent.adapter === "demo") return;
    const { maxTokens, maxCost } = this.limits;
    const unknown = (maxTokens && tokens === null && "tokens") || (maxCost && result.costUsd === null && "cost");
    // An agent may report its totals only when it finishes by itself.
    const hasFinished = result.ending === "finished";
    if (unknown && hasFinished)
      this.#blind = `gateway "${result.gateway}" reports no ${unknown}, so that budget cannot be kept`;
  }

  /** Why no more may be spent, or null. */
  get exhausted(): string | null {
    const { maxTokens, maxCost } = this.limits;
    if (maxTokens && this.tokens >= maxTokens) return `the budget of ${maxTokens} tokens is spent`;
    if (maxCost && this.costUsd >= maxCost) return `the budget of $${maxCost} is spent`;
    return this.#blind;
  }
}
