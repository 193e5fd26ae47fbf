import { type Decision, type EventValue, type PermissionRequest, SumeruError } from "@sumeru/core";
import { ulid } from "ulid";
import type { Gateway } from "../gateway/gateway.ts";
import type { Stop } from "./stop.ts";

/** The run must end before the agent gives up by itself, or it would go on as if it had been refused. */
const marginMs = 1000;

interface AskingRun {
  sessionId: string;
  gateway: Gateway;
  stopped: Stop;
  record(value: EventValue<"permission">): Promise<unknown>;
  stop(reason: SumeruError): void;
}

/** One run's permission requests. Each is recorded when it is asked and again when it is decided. */
export class Questions {
  readonly #open = new Map<string, (decision: Decision) => Promise<void>>();

  constructor(private readonly run: AskingRun) {}

  ask({ tool, input, limitMs = Number.POSITIVE_INFINITY, signal }: PermissionRequest): Promise<Decision> {
    const { permissions, permissionTimeoutMs } = this.run.gateway.settings;
    const question = { requestId: `req_${ulid()}`, tool, input };
    if (this.run.stopped.reason || signal?.aborted) return Promise.resolve("cancelled");
    if (permissions !== "ask") return this.#recordDecision(question, permissions);

    return new Promise((resolve) => {
      const waitMs = Math.max(0, Math.min(permissionTimeoutMs, limitMs - marginMs));
      const timer = setTimeout(() => this.run.stop(this.#timeout(question, waitMs)), waitMs);
      this.#open.set(question.requestId, async (decision) => {
        this.#open.delete(question.requestId);
        clearTimeout(timer);
        resolve(await this.#recordDecision(question, decision));
      });
      signal?.addEventListener("abort", () => this.answer(question.requestId, "cancelled"), { once: true });
      void this.run.record(question);
    });
  }

  /** Resolves when the decision is on disk. Undefined if no such request is open. */
  answer(requestId: string, decision: Decision): Promise<void> | undefined {
    return this.#open.get(requestId)?.(decision);
  }

  cancelAll(): void {
    for (const decide of this.#open.values()) void decide("cancelled");
  }

  /** The agent learns a decision only once it is on disk. If that fails, the run has been stopped. */
  async #recordDecision(question: EventValue<"permission">, decision: Decision): Promise<Decision> {
    await this.run.record({ ...question, decision });
    return this.run.stopped.reason ? "cancelled" : decision;
  }

  #timeout({ tool }: EventValue<"permission">, waitMs: number): SumeruError {
    return new SumeruError(
      "permission_timeout",
      `The agent asked to use ${tool}, and nobody answered within ${waitMs} ms, so that work was not done. ` +
        `Answer each permission event with POST /sessions/${this.run.sessionId}/permissions/REQUEST_ID ` +
        `{"decision":"allow"}, or set "permissions: allow" in the config of gateway "${this.run.gateway.name}".`,
    );
  }
}
