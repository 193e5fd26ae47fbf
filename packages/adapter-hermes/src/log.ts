// Hermes tells of a failing model only in its log, on stderr.
import type { AgentEvent } from "@sumeru/core";

const problem = /^.* \[(?:ERROR|WARNING)\] (?:\[\S+\] )?agent\.conversation_loop: (.*)$/gm;
const retry = /^.*Retrying API call in ([\d.]+)s \(attempt (\d+)\/\d+\) thread=acp-agent.*? error=(.*)$/gm;

export const lastProblem = (log: string): string | undefined => [...log.matchAll(problem)].at(-1)?.[1];

/** Gives each retry in the log once, leaving out those that are in it now. */
export function retryReader(log: () => string): () => AgentEvent[] {
  const seen = new Set<string>();
  const read = (): AgentEvent[] =>
    [...log().matchAll(retry)].flatMap(([line, delay, attempt, message = ""]) => {
      if (seen.has(line)) return [];
      seen.add(line);
      return { type: "retry", message, attempt: Number(attempt), delayMs: Math.round(Number(delay) * 1000) };
    });
  read();
  return read;
}
