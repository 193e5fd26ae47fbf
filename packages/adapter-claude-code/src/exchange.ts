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
    const usages = usagesOf(this.results);
    if (usages?.every(({ costBasis }) => costBasis !== "unknown")) {
      this.run.emit({ type: "cost", usd: Number(total(usages, "costUSD").toFixed(9)) });
    }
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
  const usages = usagesOf(results);
  if (!usages) return null;
  const input = total(usages, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens");
  return { input, output: total(usages, "outputTokens") };
}

function usagesOf(results: ResultFrame[]): ModelUsage[] | null {
  const reports = results
    .map((result) => result.model_usage_since_last_result)
    .filter((report) => report !== undefined);
  return reports.length > 0 ? reports.flatMap((report) => Object.values(report)) : null;
}

const total = (usages: ModelUsage[], ...keys: Exclude<keyof ModelUsage, "costBasis">[]): number =>
  usages.flatMap((usage) => keys.map((key) => usage[key])).reduce((sum, amount) => sum + amount, 0);
