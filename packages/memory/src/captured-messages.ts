import { createHash } from "node:crypto";
import { type Capture, type NewTurn, textTurn, turnWithoutRecalled, withoutRecalled } from "@sumeru/core";
import type { CapturedMessage } from "@sumeru/store";

export interface Masker {
  mask(text: string): string;
  maskData(data: unknown): unknown;
}

/**
 * A message is known by its role, time and text, and by how many just like it came before. So a caller may send the
 * whole conversation each time, only what is new, or anything between.
 */
export function capturedMessages(messages: Capture["messages"], secrets: Masker): CapturedMessage[] {
  const seen = new Map<string, number>();
  return messages.map((message) => {
    const timestamp = message.timestamp?.toISOString();
    const content = withoutRecalled(message.content);
    const kind = createHash("sha256")
      .update(`${message.role} ${timestamp ?? null} `)
      .update(content)
      .digest("hex");
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    const digest = createHash("sha256")
      .update(`${kind} ${seen.get(kind)}`)
      .digest()
      .subarray(0, 12);
    const turn: NewTurn = {
      ...textTurn(message.role, secrets.mask(content)),
      ...(timestamp && { timestamp }),
      reasoning: message.reasoning ? secrets.mask(message.reasoning) : null,
      toolCalls: message.toolCalls?.length ? toolCallsOf(message.toolCalls, secrets) : null,
    };
    return { digest, turn: turnWithoutRecalled(turn) };
  });
}

function toolCallsOf(calls: NonNullable<Capture["messages"][number]["toolCalls"]>, secrets: Masker) {
  const unreported = { input: null, output: null, isError: null, durationMs: null, exitCode: null };
  const whole = calls.map((call, position) => ({ id: `call_${position}`, ...unreported, ...call }));
  return secrets.maskData(whole) as typeof whole;
}
