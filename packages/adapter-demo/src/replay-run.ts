import { setTimeout as sleep } from "node:timers/promises";
import { type EventValue, type Run, type RunResult, SumeruError, type Turn } from "@sumeru/core";
import type { RecordedRun } from "./replay-recording.ts";

/** Does what the agent did in a recorded run, and ends as that run ended. */
export async function playRun(
  events: RecordedRun,
  run: Run,
  { isPaced, closed }: { isPaced: boolean; closed: AbortSignal },
): Promise<RunResult> {
  const signal = AbortSignal.any([run.signal, closed]);
  const started = new Set<string>();
  let previous: number | undefined;
  for (const { event, at, value } of events) {
    // A decision is the caller's to give, so the time that it once took is not waited again.
    const isPaused = isPaced && !(event === "permission" && value.decision);
    if (isPaused && previous) await sleep(Math.max(0, Date.parse(at) - previous), undefined, { signal });
    previous = Date.parse(at);
    signal.throwIfAborted();
    if ("costUsd" in value && typeof value.costUsd === "number") run.emit({ type: "cost", usd: value.costUsd });

    switch (event) {
      case "tool":
        started.add(value.id);
        run.emit({ type: "tool-start", ...value });
        break;
      case "turn":
        emitTurn(value, run, started);
        break;
      case "permission":
        await askAgain(value, events, run);
        break;
      case "retry":
        run.emit({ type: "retry", ...value, attempt: value.attempt ?? undefined, delayMs: value.delayMs ?? undefined });
        break;
      case "done":
        return { tokens: value.tokens && { input: value.tokens.in, output: value.tokens.out } };
      case "error":
        throw new SumeruError(value.error, value.message);
      case "suspend":
        throw new SumeruError("adapter_timeout", `The recorded run timed out after ${value.elapsedMs} ms.`);
    }
  }
  throw new SumeruError("interrupted", "The recording ends in the middle of this run.");
}

function emitTurn(
  { role, content, reasoning, toolCalls, tokens, partial }: Turn,
  run: Run,
  started: Set<string>,
): void {
  if (role === "system") run.emit({ type: "note", text: content });
  if (role !== "assistant") return;
  run.emit({ type: "reasoning", text: reasoning ?? "" });
  run.emit({ type: "text", text: content });
  for (const call of toolCalls ?? []) {
    if (!started.has(call.id)) run.emit({ type: "tool-start", ...call });
    run.emit({ type: "tool-update", ...call });
  }
  // The retry or error that follows a partial turn ends it.
  if (!partial) run.emit({ type: "turn-end", tokens });
}

/** Asks at a request's first event. The rest of the recording holds only for the decision that was given then. */
async function askAgain(request: EventValue<"permission">, events: RecordedRun, run: Run): Promise<void> {
  const steps = events.flatMap(({ event, value }) =>
    event === "permission" && value.requestId === request.requestId ? [value] : [],
  );
  const recorded = steps.at(-1)?.decision;
  if (steps[0] !== request || (recorded !== "allow" && recorded !== "deny")) return;
  const decision = await run.askPermission({ tool: request.tool, input: request.input });
  if (decision === recorded) return;
  const message = `The permission for ${request.tool} was answered with ${decision}, and the recording has ${recorded}.`;
  throw new SumeruError("replay_mismatch", message);
}
