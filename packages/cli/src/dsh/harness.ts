// What is used of DeepSeek Harness. The types in @deepseek-ai/dsh-agent, dsh-session and dsh-llm have it all.

export type Block =
  | { type: "text" | "reasoning"; text: string }
  | { type: "image" }
  | { type: "tool-call"; id: string; name: string; arguments: string }
  | { type: "tool-result"; toolCallId: string; content: Block[]; isError?: boolean };

export interface Message {
  id: string;
  role: string;
  content: Block[];
  /** The kind `user` is what a person typed. Plugins speak in the user's role too. */
  source: { kind: string };
}

export type SessionEvent = { time: number; surfaceOp?: unknown } & (
  | { type: "user/message"; data: Message }
  | { type: "assistant/message" | "tool/result"; data: { message: Message } }
);

export interface Session {
  /** A fork's first `seedLength` events are its parent's. */
  header: { id: string; cwd?: string; seedLength?: number; origin?: "subagent" };
  events: readonly SessionEvent[];
}

type Decision = { kind: "enter"; messages: Message[] } | { kind: "reject" };
type Step = { agent: { session: Session }; signal: AbortSignal };

export interface Context {
  logger: { warn(message: string): void };
  on(event: "agent/pre-step", listener: (step: Step, next: () => Promise<Decision>) => Promise<Decision>): void;
  on(event: "agent/turn-stopping", listener: (step: Step) => void): void;
  on(event: "session/disposed", listener: (session: Session) => void): void;
  /** What `start` returns is called, and awaited, when the plugin is unloaded. */
  effect(start: () => () => unknown): void;
}
