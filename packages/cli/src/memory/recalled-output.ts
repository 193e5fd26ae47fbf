import { recallFence, withoutRecalled } from "@sumeru/core";

/** Hermes wraps an MCP tool's result in JSON. */
const wrappedOpening = JSON.stringify(`${recallFence.opening}\n`).slice(1, -1);

/** A tool call without what it had recalled, which would otherwise outlive a `forget`. */
export function withoutRecalledOutput<Call extends { output?: string | null }>(call: Call): Call {
  if (!call.output) return call;
  const output = call.output.includes(wrappedOpening) ? "" : withoutRecalled(call.output);
  return output === call.output ? call : { ...call, output: output || "[Recalled text is left out.]" };
}
