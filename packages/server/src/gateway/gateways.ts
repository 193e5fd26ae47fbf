import { type Reply, type Session, SumeruError } from "@sumeru/core";
import type { Store } from "@sumeru/store";
import { suggest } from "../explain-issue.ts";
import type { Gateway } from "./gateway.ts";

/** The house's gateways, in the config file's order. */
export class Gateways {
  readonly #byName: Map<string, Gateway>;

  constructor(
    readonly all: Gateway[],
    private readonly store: Store,
  ) {
    this.#byName = new Map(all.map((gateway) => [gateway.name, gateway]));
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  named(name: string): Gateway {
    const gateway = this.#byName.get(name);
    if (gateway) return gateway;
    throw new SumeruError(
      "gateway_not_found",
      `There is no gateway "${name}". ${suggest(name, [...this.#byName.keys()])}`,
    );
  }

  /** An imported session may name a gateway that this house does not have. */
  of({ id, gateway }: Pick<Session, "id" | "gateway">): Gateway {
    if (this.has(gateway)) return this.named(gateway);
    const wayOut = `Continue it on one that is here with POST /sessions/${id}/fork {"gateway":"NAME"}.`;
    throw new SumeruError("gateway_not_found", `This house has no gateway "${gateway}". ${wayOut}`);
  }

  async describe(gateway: Gateway): Promise<Reply<"gateway">> {
    const { name, adapterName, capabilities } = gateway.definition;
    const reason = await gateway.unavailable();
    const status = reason ? "unavailable" : "ready";
    return {
      name,
      adapter: adapterName,
      status,
      reason,
      activeSessions: this.store.openSessionCount(name),
      capabilities,
    };
  }
}
