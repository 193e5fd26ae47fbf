import { once } from "node:events";
import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Tunnel } from "../src/calls/tunnel.ts";

function pair(passes = () => true) {
  const frames = [];
  const near = new Tunnel((frame) => passes(frames.push(frame)) && setImmediate(() => far.receive(frame)));
  const far = new Tunnel((frame) => setImmediate(() => near.receive(frame)));
  return { near, far, frames };
}

test("any writes arrive whole and in order, however they are read", async () => {
  const sizes = fc.array(fc.oneof(fc.nat(100), fc.nat(1_500_000)), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(sizes, fc.boolean(), async (lengths, isSlow) => {
      const { near, far, frames } = pair();
      const chunks = lengths.map((length, at) => Buffer.alloc(length, `${at}-abcdefg`));
      for (const chunk of chunks) near.write(chunk);
      near.end();
      const read = [];
      for await (const chunk of far) {
        read.push(chunk);
        if (isSlow) await tick();
      }
      expect(Buffer.concat(read).equals(Buffer.concat(chunks))).toBe(true);
      expect(frames.every(({ length }) => length <= 64 * 1024)).toBe(true);
    }),
    { seed: 10, numRuns: 40 },
  );
});

test("a reader that stops is sent half a megabyte, and may stop for as long as it likes", async () => {
  vi.useFakeTimers({ toFake: ["setInterval"] });
  const { near, far } = pair();
  near.write(Buffer.alloc(20_000_000));
  for (let second = 0; second < 60; second++) await tick(vi.advanceTimersByTime(1000));
  vi.useRealTimers();
  expect(far.readableLength).toBeLessThan(512 * 1024);
  expect([near.destroyed, far.destroyed]).toEqual([false, false]);
});

test("a lost frame is a failure, never a gap", async () => {
  const { near, far } = pair((number) => number !== 2);
  near.write(Buffer.alloc(300_000));
  expect((await once(far, "error"))[0].message).toContain("lost");
});
