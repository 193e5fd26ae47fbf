import { setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "@sumeru/store";
import type { Surroundings } from "../backend.ts";
import { faultOf, ServiceError } from "../service.ts";
import { Delivery, type Route } from "./delivery.ts";

const roundMs = 250;
const longestPauseMs = 30_000;
/** How many sessions a recall flushes. Any others are old history, which arrives in its own time. */
const mostAtOnce = 4;

interface Owed {
  delivery: Delivery;
  /** Counts up, so that a notice during a delivery is not lost. */
  notices: number;
  failures: number;
  retryAt: number;
}

/** The sessions that EverOS has not had all of. They take turns, and one that it refuses holds up no other. */
export class Deliveries {
  /** The latest active comes last. */
  readonly #owed = new Map<string, Owed>();

  constructor(
    private readonly route: Route,
    private readonly logger: Surroundings["logger"],
  ) {}

  add(scope: Scope, sessionId: string): void {
    const owed = this.#owed.get(sessionId) ?? {
      delivery: new Delivery(this.route, scope, sessionId),
      notices: 0,
      failures: 0,
      retryAt: 0,
    };
    owed.notices++;
    this.#owed.delete(sessionId);
    this.#owed.set(sessionId, owed);
  }

  /** Before a recall, for the project's other sessions. */
  async flush({ project }: Scope, exceptSession: string | undefined): Promise<void> {
    const others = [...this.#owed.values()].filter(
      ({ delivery }) => delivery.scope.project === project && delivery.sessionId !== exceptSession,
    );
    await Promise.all(others.slice(-mostAtOnce).map((owed) => this.#advance(owed, "all")));
  }

  /** Resolves when the signal is aborted. */
  async run(signal: AbortSignal): Promise<void> {
    for (let outages = 0; !signal.aborted; ) {
      outages = (await this.#round(signal)) ? 0 : outages + 1;
      await sleep(pauseAfter(outages), undefined, { signal, ref: false }).catch(() => {});
    }
  }

  /** Says whether EverOS could be reached. */
  async #round(signal: AbortSignal): Promise<boolean> {
    for (const owed of [...this.#owed.values()].reverse()) {
      if (signal.aborted) break;
      if (owed.retryAt <= Date.now() && (await this.#advance(owed, "due")) === "unreachable") return false;
    }
    return true;
  }

  async #advance(owed: Owed, flush: "due" | "all"): Promise<"unreachable" | undefined> {
    const { delivery, notices } = owed;
    const { sessionId } = delivery;
    try {
      const isWhole = await delivery.advance(flush);
      if (isWhole && owed.notices === notices && this.#owed.get(sessionId) === owed) this.#owed.delete(sessionId);
      owed.failures = 0;
    } catch (error) {
      if (owed.failures++ === 0)
        this.logger.warn({ sessionId, cause: faultOf(error) }, "EverOS will get these turns later");
      owed.retryAt = Date.now() + pauseAfter(owed.failures);
      if (error instanceof ServiceError && error.status === undefined) return "unreachable";
    }
  }
}

const pauseAfter = (failures: number) => Math.min(longestPauseMs, roundMs * 2 ** failures);
