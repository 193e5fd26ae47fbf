import { type Run, type RunResult, SumeruError, type Tokens } from "@sumeru/core";
import { failureOf, retryCause } from "./failures.ts";
import type { Frame, ModelUsage, ResultFrame, SystemFrame } from "./protocol.ts";
import { Responses } from "./responses.ts";
import { Subagents } from "./subagents.ts";

/** All that Claude Code does for one run. */
export class Exchange {
  settled = false;
  readonly outcome: Promise<RunResult>;
  private readonly responses = new Responses((event) => this.run.emit(event));
  private readonly subagents = new Subagents((text) => this.note(text));
  private readonly results: ResultFrame[] = [];
  private failure: Error | null = null;
  /** A subagent works in the background, so the answer is what Claude Code says once that has reported. */
  private delegated = false;
  private conclude = (): void => {};

  constructor(
    readonly run: Run,
    interrupt: () => void,
  ) {
    run.signal.addEventListener("abort", () => this.settled || interrupt());
    this.outcome = new Promise((resolve, reject) => {
      this.conclude = () => (this.failure ? reject(this.failure) : resolve({ tokens: tokensOf(this.results) }));
    });
  }

  take(frame: Frame): void {
    const bySubagent = "parent_tool_use_id" in frame && frame.parent_tool_use_id;
    switch (frame.type) {
      case "stream_event":
        if (!bySubagent) this.responses.stream(frame.event);
        break;
      case "assistant":
        (bySubagent ? this.subagents : this.responses).assistant(frame);
        break;
      case "user":
        (bySubagent ? this.subagents : this.responses).toolResults(frame);
        break;
      case "conversation_reset":
        this.note("Claude Code cleared its conversation, and no longer knows the turns before this one.");
        break;
      case "system":
        this.system(frame);
        break;
      case "result":
        this.result(frame);
    }
  }

  note(text: string): void {
    this.run.emit({ type: "note", text });
  }

  settle(failure = this.failure): void {
    if (this.settled) return;
    if (failure) this.responses.endIfDone();
    else this.responses.end();
    this.subagents.flush();
    this.failure = failure;
    this.settled = true;
    this.conclude();
  }

  private system(frame: SystemFrame): void {
    switch (frame.subtype) {
      case "api_retry": {
        const delayMs = Math.round(frame.retry_delay_ms);
        this.responses.close({ type: "retry", message: retryCause(frame), attempt: frame.attempt, delayMs });
        break;
      }
      case "compact_boundary":
        this.note(`Claude Code compacted its conversation of ${frame.compact_metadata.pre_tokens} tokens.`);
        break;
      case "model_fallback":
      case "model_refusal_fallback":
        this.note(`Claude Code fell back from the model ${frame.original_model} to ${frame.fallback_model}.`);
        break;
      case "background_tasks_changed":
        this.delegated ||= frame.tasks.some((task) => !task.ambient && /^local_(agent|workflow)$/.test(task.task_type));
        break;
      case "session_state_changed":
        if (frame.state === "idle" && this.results.length > 0) this.settle();
    }
  }

  private result(frame: ResultFrame): void {
    this.results.push(frame);
    const usd = total(this.results, "costUSD");
    if (usd !== null) this.run.emit({ type: "cost", usd: Number(usd.toFixed(9)) });
    this.failure = failureOf(frame);
    if (!this.failure) this.responses.end();
    if (!this.failure && !this.responses.answered) {
      // A slash command may print nothing, but a run that is done has an answer.
      if (frame.local_command) this.run.emit({ type: "text", text: frame.result || `Ran /${frame.local_command}.` });
      else this.failure = new SumeruError("adapter_error", "Claude Code's model gave an empty answer. Try again.");
    }
    if (!this.delegated) this.settle();
  }
}

/** Subagents and compaction are counted too, so this can exceed the sum of the run's turns. */
function tokensOf(results: ResultFrame[]): Tokens | null {
  const input = total(results, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens");
  return input === null ? null : { input, output: total(results, "outputTokens") ?? 0 };
}

function total(results: ResultFrame[], ...keys: (keyof ModelUsage)[]): number | null {
  if (!results.some((result) => result.model_usage_since_last_result)) return null;
  const usages = results.flatMap((result) => Object.values(result.model_usage_since_last_result ?? {}));
  return usages.flatMap((usage) => keys.map((key) => usage[key])).reduce((sum, amount) => sum + amount, 0);
}
