import type { Decision, Run } from "@sumeru/core";
import type { ControlRequest } from "./protocol.ts";

const verdictOf = (decision: Decision, updatedInput: unknown): object =>
  decision === "allow"
    ? { behavior: "allow", updatedInput }
    : { behavior: "deny", message: "The user did not allow this.", interrupt: decision === "cancelled" };

/** Answers what Claude Code asks. */
export class Permissions {
  private readonly open = new Map<string, AbortController>();

  constructor(private readonly respond: (response: object) => void) {}

  async answer({ request_id, request }: ControlRequest, run: Run | undefined): Promise<void> {
    if (request?.subtype !== "can_use_tool" || !run) {
      // Such as an MCP server's form. Unanswered, it would hold Claude Code until the run's timeout.
      return this.respond({
        subtype: "error",
        request_id,
        error: `Nobody can answer this ${request?.subtype} request.`,
      });
    }
    const { tool_name: tool, input } = request;
    const withdrawal = new AbortController();
    this.open.set(request_id, withdrawal);
    const decision = await run.askPermission({ tool, input, signal: withdrawal.signal });
    if (this.open.delete(request_id))
      this.respond({ subtype: "success", request_id, response: verdictOf(decision, input) });
  }

  withdraw(id: string): void {
    this.open.get(id)?.abort();
    this.open.delete(id);
  }
}
