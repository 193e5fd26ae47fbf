import type { RequestPermissionRequest, RequestPermissionResponse, SessionUpdate } from "@agentclientprotocol/sdk";
import type { Run } from "@sumeru/core";
import type { Dialect } from "./dialect.ts";
import { answer } from "./permission.ts";
import { Responses } from "./responses.ts";
import type { ToolCall } from "./tool-call.ts";

/** Whoever gets what the agent sends just now. */
export interface Listener {
  update(update: SessionUpdate): void;
  lateResult(call: ToolCall): void;
  permission(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionResponse>;
}

/** Passes what the agent sends on to a run. */
export class RunListener implements Listener {
  readonly responses: Responses;
  /** Whether the last thing that happened is that the agent was refused a permission. */
  wasRefused = false;

  constructor(
    readonly run: Run,
    private readonly dialect: Dialect,
  ) {
    this.responses = new Responses(dialect, (event) => {
      if (event.type === "text") this.wasRefused = false;
      run.emit(event);
    });
  }

  update(update: SessionUpdate): void {
    this.responses.read(update);
  }

  lateResult(call: ToolCall): void {
    this.responses.repeat(call);
  }

  async permission(
    { toolCall, options }: RequestPermissionRequest,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const { tool, input } = this.responses.callAskedAbout(toolCall);
    const decision = await this.run.askPermission({ tool, input, signal, limitMs: this.dialect.permissionLimitMs });
    const response = answer(decision, options);
    const isRefusedAnyway = decision === "allow" && response.outcome.outcome === "cancelled";
    if (isRefusedAnyway) {
      this.run.emit({ type: "note", text: `${tool} was not allowed: the agent offered no way to allow it just once.` });
    }
    this.wasRefused = decision === "deny" || isRefusedAnyway;
    return response;
  }
}
