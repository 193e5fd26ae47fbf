import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import {
  type AnyMessage,
  type ClientContext,
  client,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
} from "@agentclientprotocol/sdk";
import { type AgentProcess, startProcess } from "@sumeru/adapter-kit";
import { type Launch, SumeruError } from "@sumeru/core";
import { readMessages, textChunkOf } from "./messages.ts";

/** How much an agent may print, in characters or lines, with no message in between. */
const noiseLimit = { length: 32 * 2 ** 20, lines: 100_000 };
const excerptLength = 300;

interface Handlers {
  update(notification: SessionNotification): void;
  permission(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionResponse>;
}

export interface Connection extends Pick<AgentProcess, "stderr" | "close"> {
  /** What to call the agent in messages. */
  name: string;
  agent: ClientContext;
  /** Resolves with the cause once the agent has gone and all that it sent has been handled. */
  ended: Promise<SumeruError>;
  /** Aborted as soon as the agent can take no more. */
  closed: AbortSignal;
}

/** Starts an agent and joins it to the SDK. */
export function connect(launch: Launch, command: readonly string[], handlers: Handlers): Connection {
  const child = startProcess(launch, command);
  const name = basename(command[0] ?? "");
  let noise = { length: 0, lines: 0, last: "" };
  const isFlooding = (): boolean => noise.length > noiseLimit.length || noise.lines > noiseLimit.lines;

  // The pipe is read only when the SDK wants more, so an agent that floods is slowed and never queued.
  const batches = child.lines[Symbol.asyncIterator]();
  const readable = new ReadableStream<AnyMessage>({ pull }, { highWaterMark: 0 });
  async function pull(controller: ReadableStreamDefaultController<AnyMessage>): Promise<void> {
    while (!isFlooding()) {
      const batch = await batches.next();
      if (batch.done) break;
      const read = readMessages(batch.value);
      if (read.messages.length > 0) noise = { length: 0, lines: 0, last: "" };
      for (const last of read.noise) noise = { length: noise.length + last.length, lines: noise.lines + 1, last };
      // The SDK is idle now, so until it is given a message, text can pass it by and still be in order.
      let isIdle = true;
      for (const message of read.messages) {
        const text: SessionNotification | undefined = isIdle ? textChunkOf(message) : undefined;
        if (text) handlers.update(text);
        else controller.enqueue(message);
        isIdle = text !== undefined;
      }
      if (!isIdle) return;
    }
    controller.close();
  }
  // The SDK takes and releases a writer for each message, and a real stream builds an error at each release.
  const writer = { write: (message: AnyMessage) => child.write(JSON.stringify(message)), releaseLock() {} };
  const writable = { getWriter: () => writer } as unknown as WritableStream<AnyMessage>;

  const connection = client({ name: "sumeru" })
    .onNotification("session/update", ({ params }) => handlers.update(params))
    .onRequest("session/request_permission", ({ params, signal }) => handlers.permission(params, signal))
    .connect({ readable, writable });

  const ended = connection.closed.then(async () => {
    const excerpt = stripVTControlCharacters(noise.last.slice(0, excerptLength)).toWellFormed();
    const advice = `Check that the command starts it as an ACP agent. It printed: ${excerpt}`;
    if (isFlooding()) {
      await child.close();
      return new SumeruError("adapter_error", `${name} kept printing what is not ACP, so it was ended. ${advice}`);
    }
    const error = await child.ended;
    return excerpt ? new SumeruError(error.code, `${error.message}\nIts last output was: ${excerpt}`) : error;
  });

  return {
    name,
    agent: connection.agent,
    ended,
    closed: connection.signal,
    stderr: child.stderr,
    close: child.close,
  };
}
