import type { Decision, Run } from "@sumeru/core";
import type { ControlRequest } from "./protocol.ts";

const verdictOf = (decision: Decision, updatedInput: unknown): object =>
  decision === "allow"
    ? { behavior: "allow", updatedInput }
    : { behavior: "deny", message: "The user did not allow this.", interrupt: decision === "cancelled" };

/**
 * Puts Claude Code's questions to the run that is open. That may be a message which waits for a turn that Claude Code
 * began by itself: if the question waited for that turn's own run, neither could end.
 */
export class Permissions {
  private run: Run | undefined;
  private readonly unasked = new Map<string, ControlRequest["request"]>();
  private readonly asked = new Map<string, AbortController>();

  constructor(private readonly write: (frame: object) => void) {}

  askThrough(run: Run | undefined): void {
    this.run = run;
    if (!run) return;
    for (const [id, request] of this.unasked) void this.ask(run, id, request);
    this.unasked.clear();
  }

  take({ request_id, request }: ControlRequest): void {
    if (request.subtype === "can_use_tool") {
      this.unasked.set(request_id, request);
      this.askThrough(this.run);
    } else {
      // Such as an MCP server's form. Unanswered, it would hold the run until its timeout.
      this.respond({ subtype: "error", request_id, error: `Sumeru cannot answer ${request.subtype} requests.` });
    }
  }

  withdraw(id: string): void {
    this.unasked.delete(id);
    this.asked.get(id)?.abort();
  }

  private async ask(run: Run, id: string, { tool_name, input }: ControlRequest["request"]): Promise<void> {
    const withdrawal = new AbortController();
    this.asked.set(id, withdrawal);
    const decision = await run.askPermission({ tool: tool_name, input, signal: withdrawal.signal });
    this.asked.delete(id);
    if (withdrawal.signal.aborted) return;
    this.respond({ subtype: "success", request_id: id, response: verdictOf(decision, input) });
  }

  private respond(response: object): void {
    this.write({ type: "control_response", response });
  }
}
