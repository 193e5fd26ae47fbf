import type { Switchboard } from "./calls/switchboard.ts";
import type { Card } from "./directory.ts";

/** The fleet as one node's routes see it. */
export interface Fleet {
  /** This node's. */
  name: string;
  switchboard: Switchboard;
  /** Rejects with `node_unavailable` while NATS is down. */
  nodes(): Promise<Card[]>;
  refresh(card: Card): Promise<Card>;
}
