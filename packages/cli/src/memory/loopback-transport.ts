import { connect } from "node:net";
import type { Transport } from "@sumeru/client";
import { nodeTransport } from "../connection/node-transport.ts";

/**
 * One small request to a house on this machine. Loading node:http is a third of what the prompt hook adds to Node's own
 * start. A reply to HTTP/1.0 needs no parser: it is never chunked, and it ends when the connection does.
 */
export const loopbackTransport: Transport = async (url, request) => {
  const { origin, host, port, pathname, search } = new URL(url);
  const { method, headers, body, signal } = request;
  if (!origin.startsWith("http://127.0.0.1:") || typeof body !== "string") return nodeTransport(url, request);
  const fields = Object.entries({ ...headers, host, "content-length": Buffer.byteLength(body) });
  const head = [`${method} ${pathname}${search} HTTP/1.0`, ...fields.map((field) => field.join(": "))].join("\r\n");
  const reply = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    connect({ host: "127.0.0.1", port: Number(port), signal })
      .on("data", (chunk) => chunks.push(chunk))
      .on("end", () => resolve(Buffer.concat(chunks)))
      .on("error", reject)
      .write(`${head}\r\n\r\n${body}`);
  });
  return { status: Number(reply.toString("latin1", 9, 12)), header: () => null, body: bodyOf(reply) };
};

async function* bodyOf(reply: Buffer): AsyncGenerator<Uint8Array> {
  yield reply.subarray(reply.indexOf("\r\n\r\n") + 4);
}
