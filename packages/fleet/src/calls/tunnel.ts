import { Duplex } from "node:stream";

/** A frame is its kind, its number, how many bytes its sender has read, and then any data. */
const kinds = { data: 0, close: 1 };
const headBytes = 1 + 4 + 6;
/** Far below NATS's 1 MB, so that one large reply does not hold up the others. */
const frameBytes = 60 * 1024;
/** The most that is sent and not yet read. It is all that a slow reader costs. */
const windowBytes = 8 * frameBytes;
const pulseMs = 1000;
/** Counted in pulses and not by the clock, so that a stall of this process is not blamed on the other. */
const silentPulses = { atFirst: 4, later: 10 };

/** The other end was never there, so nothing has reached it. */
export class Absent extends Error {}

export const opensTunnel = (frame: Uint8Array): boolean =>
  frame.length > headBytes && frame[0] === kinds.data && frame.subarray(1, 5).every((byte) => byte === 0);

/**
 * One end of a byte stream over messages that keep their order but may be lost. After a loss or a silence it fails,
 * as a socket would, and HTTP above it can tell a cut reply from a whole one.
 */
export class Tunnel extends Duplex {
  #sent = { frames: 0, bytes: 0, read: 0 };
  #received = { frames: 0, bytes: 0, read: 0 };
  #writing: { data: Buffer; done(): void } | null = null;
  #silence = 0;
  #isOver = false;
  readonly #pulse = setInterval(() => this.#onPulse(), pulseMs).unref();

  constructor(private readonly transmit: (frame: Uint8Array) => void) {
    super();
  }

  /** Call it when a frame has found nobody at the other end. */
  unheard(): void {
    if (this.#isOver) return;
    // Before any pulse or answer, that frame was the first.
    const isAbsent = this.#received.frames === 0 && this.#silence === 0;
    this.destroy(isAbsent ? new Absent() : new Error("it has left the fleet"));
  }

  receive(bytes: Uint8Array): void {
    if (this.#isOver) return;
    const frame = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const data = frame.subarray(headBytes);
    const isNext = frame.length >= headBytes && frame.readUInt32BE(1) === this.#received.frames;
    if (!isNext || this.#received.bytes + data.length > this.#sent.read + windowBytes) {
      this.destroy(new Error("a message was lost on the way"));
      return;
    }
    this.#silence = 0;
    this.#received = {
      frames: this.#received.frames + 1,
      bytes: this.#received.bytes + data.length,
      read: frame.readUIntBE(5, 6),
    };
    if (frame[0] === kinds.close) {
      this.#isOver = true;
      this.push(null);
      this.emit("hang-up");
    } else if (data.length > 0) {
      this.push(data);
      this._read();
    }
    this.#flush();
  }

  override _read(): void {
    if (this.#bytesRead - this.#sent.read >= windowBytes / 4) this.#send(kinds.data);
  }

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    this.#writing = { data: Buffer.concat(chunks.map(({ chunk }) => chunk)), done };
    this.#flush();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearInterval(this.#pulse);
    this.#send(kinds.close);
    this.#isOver = true;
    done(error);
  }

  get #bytesRead(): number {
    return this.#received.bytes - this.readableLength;
  }

  /** What is written after the other end has closed is dropped, so that its last words can still be read. */
  #flush(): void {
    const writing = this.#writing;
    if (!writing) return;
    while (writing.data.length > 0 && !this.#isOver) {
      const room = Math.min(frameBytes, this.#received.read + windowBytes - this.#sent.bytes);
      if (room <= 0) return;
      this.#send(kinds.data, writing.data.subarray(0, room));
      writing.data = writing.data.subarray(room);
    }
    this.#writing = null;
    writing.done();
  }

  #send(kind: number, data: Buffer = Buffer.alloc(0)): void {
    if (this.#isOver) return;
    const frame = Buffer.allocUnsafe(headBytes + data.length);
    frame[0] = kind;
    frame.writeUInt32BE(this.#sent.frames, 1);
    frame.writeUIntBE(this.#bytesRead, 5, 6);
    frame.set(data, headBytes);
    this.#sent = { frames: this.#sent.frames + 1, bytes: this.#sent.bytes + data.length, read: this.#bytesRead };
    this.transmit(frame);
  }

  #onPulse(): void {
    if (this.#isOver) return;
    if (++this.#silence < silentPulses[this.#received.frames > 0 ? "later" : "atFirst"]) this.#send(kinds.data);
    else this.destroy(new Error("it has gone silent"));
  }
}

/** A call from a node to itself, which needs no NATS. */
export function dialSelf(serve: (tunnel: Tunnel) => void): Tunnel {
  const near: Tunnel = new Tunnel((frame) => setImmediate(() => far.receive(frame)));
  const far: Tunnel = new Tunnel((frame) => setImmediate(() => near.receive(frame)));
  serve(far);
  return near;
}
