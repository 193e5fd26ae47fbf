import { MessageChannel } from "node:worker_threads";
import { expect, test } from "vitest";
import { receive, send } from "../src/threads/channel.ts";

test("bytes cross without the rest of the buffer that they lie in, which stays usable", async () => {
  const slab = Buffer.alloc(256 * 1024, "abcdef");
  async function* views() {
    yield slab.subarray(0, 2);
    yield slab.subarray(2, 5);
  }
  const { port1, port2 } = new MessageChannel();
  void send(port1, views());
  const received = [];
  for await (const { buffer } of receive(port2)) received.push(Buffer.from(buffer).toString());
  expect(received).toEqual(["ab", "cde"]);
});
