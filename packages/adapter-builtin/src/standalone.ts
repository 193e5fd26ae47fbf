import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type AgentEvent, type PermissionRequest, SetupError, SumeruError, type Turn } from "@sumeru/core";
import { z } from "zod";
import { builtin } from "./adapter.ts";
import { configSchema } from "./config.ts";
import { keyFault } from "./key.ts";
import { MemoryRecord } from "./memory-record.ts";
import type { Tool } from "./tools/tool.ts";

export interface AgentOptions extends z.input<typeof configSchema> {
  /** This process's folder by default. */
  cwd?: string;
  /** This process's environment by default. */
  env?: Record<string, string>;
  tools?: Tool[];
  /** The conversation to go on from: another agent's `turns`, or a session's. */
  turns?: Turn[];
  /** Whether a call that needs permission may run. Without this, none may. */
  allow?(request: PermissionRequest): boolean | Promise<boolean>;
}

export interface Agent {
  /** The conversation so far. It is kept nowhere else. */
  turns: Turn[];
  /** Resolves to the answer. */
  send(content: string, options?: { signal?: AbortSignal; onEvent?(event: AgentEvent): void }): Promise<string>;
}

/** The agent by itself, with no house around it. */
export function createAgent(options: AgentOptions): Agent {
  const { cwd = ".", env = process.env as Record<string, string>, tools, turns = [], allow, ...settings } = options;
  const { data: config, error } = configSchema.safeParse(settings);
  if (!config) throw new SetupError(z.prettifyError(error));
  const fault = keyFault(config, env);
  if (fault) throw new SetupError(fault);

  const record = new MemoryRecord([...turns]);
  const session = builtin({ tools }).createSession({
    config,
    launch: { cwd: realpathSync(cwd), env, wrapper: [], ledger: join(homedir(), ".sumeru", "processes") },
    signal: new AbortController().signal,
    state: null,
    getTurns: (from) => record.turns.slice(from),
    recorded: async () => {},
    saveState() {},
    startRun() {},
    exited() {},
  });
  let isBusy = false;

  return {
    turns: record.turns,
    async send(content, { signal = new AbortController().signal, onEvent } = {}) {
      if (isBusy) throw new SumeruError("session_busy", "The agent is still answering a message. Wait for it.");
      isBusy = true;
      record.addText("user", content);
      try {
        await (await session).send(content, {
          signal,
          emit(event) {
            record.take(event);
            onEvent?.(event);
          },
          askPermission: async (request) => ((await allow?.(request)) ? "allow" : "deny"),
        });
        return record.turns.findLast(({ role }) => role === "assistant")?.content ?? "";
      } finally {
        record.endTurn({ partial: true });
        isBusy = false;
      }
    },
  };
}
