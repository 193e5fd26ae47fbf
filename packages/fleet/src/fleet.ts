import type { Tunnel } from "./calls/tunnel.ts";
import type { Card } from "./card.ts";

/** The fleet as one node's routes see it. */
export interface Fleet {
  /** This node's. */
  name: string;
  dial(node: string): Tunnel;
  /** Rejects with `node_unavailable` while NATS is down. */
  nodes(): Promise<Card[]>;
  refresh(card: Card): Promise<Card>;
}
