import { createInbox, type Msg, type Subscription } from "@nats-io/transport-node";
import { SumeruError } from "@sumeru/core";
import type { Link } from "../link.ts";
import { subjects } from "../subjects.ts";
import { dialSelf, opensTunnel, Tunnel } from "./tunnel.ts";

/** A node's tunnels, in and out. Each is known by the subject on which its caller listens. */
export class Switchboard {
  readonly #inbox = createInbox();
  readonly #outgoing = new Map<string, Tunnel>();
  readonly #incoming = new Map<string, Tunnel>();
  #link: Link | null = null;
  #calls: Subscription | null = null;
  #dialled = 0;

  constructor(
    private readonly name: string,
    private readonly serve: (tunnel: Tunnel) => void,
  ) {}

  attach(link: Link): void {
    this.#link = link;
    link.nats.subscribe(`${this.#inbox}.*`, { callback: (error, message) => void (error || this.#onReply(message)) });
    link.on("down", () => {
      for (const tunnel of [...this.#outgoing.values(), ...this.#incoming.values()])
        tunnel.destroy(new Error("NATS is down"));
    });
  }

  /** A node takes calls only while the name is its own. */
  takeCalls(wanted: boolean): void {
    if (wanted) {
      const callback = (error: Error | null, message: Msg): void => void (error || this.#onCall(message));
      this.#calls ??= this.#link?.nats.subscribe(subjects.calls(this.name), { callback }) ?? null;
    } else {
      this.#calls?.unsubscribe();
      this.#calls = null;
    }
  }

  dial(node: string): Tunnel {
    if (node === this.name) return dialSelf(this.serve);
    if (!this.#link?.isUp) throw natsIsDown();
    const reply = `${this.#inbox}.${this.#dialled++}`;
    const subject = subjects.calls(node);
    return track(this.#outgoing, reply, new Tunnel((frame) => this.#publish(subject, frame, reply)));
  }

  #onCall({ reply, data }: Msg): void {
    if (!reply || !this.#link?.isUp) return;
    if (!this.#incoming.has(reply) && opensTunnel(data)) {
      this.serve(track(this.#incoming, reply, new Tunnel((frame) => this.#publish(reply, frame))));
    }
    this.#incoming.get(reply)?.receive(data);
  }

  #onReply({ subject, data, headers }: Msg): void {
    const tunnel = this.#outgoing.get(subject);
    // That status is NATS's own word that nobody listens.
    if (headers?.code === 503) tunnel?.unheard();
    else tunnel?.receive(data);
  }

  #publish(subject: string, frame: Uint8Array, reply?: string): void {
    if (this.#link?.isUp) this.#link.nats.publish(subject, frame, { reply });
  }
}

export const natsIsDown = (): SumeruError =>
  new SumeruError("node_unavailable", "This node cannot reach NATS. It rejoins by itself, so try again soon.");

function track(tunnels: Map<string, Tunnel>, key: string, tunnel: Tunnel): Tunnel {
  tunnels.set(key, tunnel);
  return tunnel.once("close", () => tunnels.delete(key));
}
