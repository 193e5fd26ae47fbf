import type { z } from "zod";
import type { Decision } from "./events.ts";
import type { Capabilities } from "./replies.ts";
import type { Tokens, Turn } from "./turn.ts";

/**
 * One kind of agent. An adapter knows its agent and nothing of HTTP or the record: the house does
 * turn assembly, timeouts, permission policy, masking and handover, the same for every adapter.
 */
export interface Adapter<Config = Record<string, unknown>> {
  /** The keys of a gateway's `config` that are this adapter's own. With a `model` key, a session may set it. */
  configSchema?: z.ZodObject & z.ZodType<Config>;
  capabilities: Capabilities;
  /** It runs inside the server, so the gateway's bound on processes does not apply. */
  inProcess?: boolean;
  /** It takes the conversation from `getTurns`, so it never needs a handover, and is given no `state`. */
  readsRecord?: boolean;
  /** Why it cannot run and how to mend that, or null. Asked before each new session, so it starts no program. */
  unavailable?(config: Config, launch: Launch): string | null | Promise<string | null>;
  /** The files and folders that the agent reads once, as it starts. Only an adapter that lists them gets spares. */
  startupPaths?(config: Config, launch: Launch): string[] | Promise<string[]>;
  /** What else it learns as it starts, such as git's status. A spare serves only while this is the same, and null means none. */
  startupState?(config: Config, launch: Launch): string | null | Promise<string | null>;
  /** Where the agent keeps what it knows, for the lab. */
  home?(config: Config, launch: Launch): AgentHome | undefined;
  /** Starts the agent, and resolves when it can take a message. If it rejects, it leaves nothing running. */
  createSession(context: SessionContext<Config>): Promise<AgentSession>;
}

/** How to start a program for an agent. Hand it to adapter-kit's `startProcess`. */
export interface Launch {
  cwd: string;
  /** The whole environment. Nothing else is inherited. */
  env: Record<string, string>;
  /** Goes before the agent's command: a sandbox, for example. */
  wrapper: string[];
  /** Where running processes are noted, so that the next start can end them after a crash. */
  ledger: string;
}

export interface AgentHome {
  /** The folder of `NAME/SKILL.md` skills, relative to HOME. */
  skills: string;
  /** The file that the agent reads as its memory, relative to HOME. */
  memory: string;
  /** What goes between two entries of that file. */
  memorySeparator: string;
  /** Variables that would send the agent elsewhere than HOME for any of this. */
  overrides: string[];
  login: {
    /**
     * Files with credentials or the model's address: where each is now, and its place relative to HOME.
     * `keep` leaves out what else the file holds, such as the user's instructions.
     */
    files: { from: string; to: string; keep?(text: string): string }[];
    /** Names of variables with the same. */
    env: RegExp;
  };
}

export interface SessionContext<Config> {
  config: Config;
  launch: Launch;
  /** Aborted if the agent is no longer wanted, or takes too long, before `createSession` has resolved. */
  signal: AbortSignal;
  /** What `saveState` was last given, or null for a new conversation. */
  state: string | null;
  /** Keeps what the adapter needs to resume, such as the agent's own session id. Call it again if that changes. */
  saveState(state: string): void;
  /** The recorded conversation, from this index on. As `send` begins, it ends with that message. A spare has none. */
  getTurns(from?: number): Iterable<Turn>;
  /** Resolves when `getTurns` has every turn that has ended. */
  recorded(): Promise<void>;
  /** Records work that the agent began by itself as a run of its own. `work` is called at once, and acts as `send`. */
  startRun(work: (run: Run) => Promise<RunResult>): void;
  /** Says that the agent has gone. The next message starts it again. */
  exited(): void;
}

export interface AgentSession {
  /**
   * Gives the agent a message, and resolves when it has answered. Calls never overlap.
   * Reject with a `SumeruError` to choose the run's error code; any other error is an `adapter_error`.
   */
  send(content: string, run: Run): Promise<RunResult>;
  /** Ends the agent and all that it started. It may be called at any time, and more than once. */
  close(): Promise<void>;
  /** Whether ending it now would end work, such as a background command. */
  hasBackgroundWork?(): boolean;
}

export interface Run {
  /** On abort, stop the agent's work and settle `send`. An agent that takes over 3 s for that is closed. */
  signal: AbortSignal;
  /** Does what a listener on `signal` would, at less cost, until the returned function is called. A copy of a run lacks it. */
  onAbort?(listener: () => void): () => void;
  emit(event: AgentEvent): void;
  /** Resolves as `cancelled` if the run ends first. */
  askPermission(request: PermissionRequest): Promise<Decision>;
}

export interface PermissionRequest {
  tool: string;
  input: unknown;
  /** How long the agent waits before it gives up by itself. */
  limitMs?: number;
  /** Abort it if the agent withdraws the question. */
  signal?: AbortSignal;
}

export interface RunResult {
  /** For this `send` alone. By default, the sum of its turns' tokens. */
  tokens?: Tokens | null;
}

/** Text, reasoning and tool calls add to the open turn, until `turn-end` or the end of the run. */
export type AgentEvent =
  | { type: "text" | "reasoning"; text: string }
  | { type: "tool-start"; id: string; tool: string; input: unknown }
  /** Fields that are left out stay as they were, so a call can be completed or corrected in steps. */
  | {
      type: "tool-update";
      id: string;
      tool?: string;
      input?: unknown;
      output?: string | null;
      isError?: boolean | null;
      exitCode?: number | null;
      durationMs?: number | null;
    }
  /** One model response is complete, with the results of its tool calls. */
  | { type: "turn-end"; tokens?: Tokens | null }
  /** The model failed and the agent will try again. The open turn is recorded as partial. */
  | { type: "retry"; message: string; attempt?: number; delayMs?: number }
  /** What this `send` has cost so far. It counts however the run ends. */
  | { type: "cost"; usd?: number }
  /** Something that happened to the conversation, such as compaction. It becomes a system turn. */
  | { type: "note"; text: string };

/**
 * Thrown by `createSession`, or by `send` before any event, when the agent no longer has the
 * conversation that `state` names. The house then starts it afresh and hands the conversation over.
 * It is known by its `name`, so an adapter outside this repository needs no import for it.
 */
export class CannotResume extends Error {
  override name = "CannotResume";
}
