import { basename } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import {
  type AnyMessage,
  type ClientContext,
  client,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
  type Stream,
} from "@agentclientprotocol/sdk";
import { type AgentProcess, startProcess } from "@sumeru/adapter-kit";
import { type Launch, SumeruError } from "@sumeru/core";
import { readMessages, textChunkOf } from "./messages.ts";
import { PromptCalls } from "./prompt-calls.ts";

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
  prompts: Pick<PromptCalls, "send">;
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

  // The SDK asks for a message only when it is idle. So text can pass it by and still be in order, and an agent that
  // floods is slowed and never queued.
  async function* incoming(): AsyncGenerator<AnyMessage, void> {
    for await (const lines of child.lines) {
      const read = readMessages(lines);
      if (read.messages.length > 0) noise = { length: 0, lines: 0, last: "" };
      for (const last of read.noise) noise = { length: noise.length + last.length, lines: noise.lines + 1, last };
      for (const message of read.messages) {
        const text = textChunkOf(message);
        if (text) handlers.update(text);
        // The prompt's sender goes on before the next message is handled, as it would with the SDK.
        else if (prompts.takes(message)) await nextTick();
        else yield message;
      }
      if (isFlooding()) return;
    }
  }

  const write = (message: AnyMessage): void => child.write(JSON.stringify(message));
  const connection = client({ name: "sumeru" })
    .onNotification("session/update", ({ params }) => handlers.update(params))
    .onRequest("session/request_permission", ({ params, signal }) => handlers.permission(params, signal))
    .connect(streamOf(incoming(), write));
  const prompts = new PromptCalls(write, connection.signal);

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
    prompts,
    ended,
    closed: connection.signal,
    stderr: child.stderr,
    close: child.close,
  };
}

/** As much of two web streams as the SDK uses. Real ones cost more than all else that it does for a message. */
function streamOf(incoming: AsyncIterator<AnyMessage>, write: (message: AnyMessage) => void): Stream {
  const reader = { read: () => incoming.next(), async cancel() {}, releaseLock() {} };
  const writer = { write, releaseLock() {} };
  return { readable: { getReader: () => reader }, writable: { getWriter: () => writer } } as unknown as Stream;
}
