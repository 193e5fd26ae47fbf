import type { Memory, NewTurn, Recalled, Reply, Session, Turn } from "@sumeru/core";

/** The record as memory. Nothing here gives a turn from outside its scope, or one that was forgotten. */
export interface MemoryStore {
  /** Null for a session that named no folder. */
  projectOf(sessionId: string): string | null;
  projects(gateways: string[]): Reply<"project-list">;
  /** Appends the messages that the conversation's session does not have yet, and opens that session if need be. */
  capture(conversation: Conversation, messages: CapturedMessage[]): Promise<Session>;
  /** The session that holds a conversation, if any does. */
  capturedAs(conversation: Pick<Conversation, "project" | "id">): Session | null;
  find(scope: Scope, turn: TurnKey): Memory | null;
  /** A session's turns from an index on. Null if the session is not in the scope. */
  read(scope: Scope, sessionId: string, from: number): Iterable<Turn> | null;
  /** Resolves to those that were memories until now. */
  forget(scope: Scope, turns: TurnKey[]): Promise<Memory[]>;

  /** Brings the scope's index up to date ahead of a recall. This and the calls below run off the event loop. */
  prepare(scope: Scope): Promise<void>;
  /** Best first. */
  recall(scope: Scope, query: RecallQuery): Promise<Recalled[]>;
  /** Newest first. */
  list(scope: Scope, page: ListQuery): Promise<{ total: number; results: Memory[] }>;
  /** The other turns that say what these do: in the very same words, or again later. */
  repeats(scope: Scope, turns: TurnKey[]): Promise<{ twins: Memory[]; repeats: Memory[] }>;
}

/** One project's captured sessions, and its sessions on the gateways that have memory on. */
export interface Scope {
  project: string;
  gateways: string[];
}

export interface TurnKey {
  sessionId: string;
  index: number;
}

export interface Conversation {
  project: string;
  id: string;
  agent: string;
  cwd: string | undefined;
}

export interface CapturedMessage {
  /** Tells it from every other message of its conversation. */
  digest: Buffer;
  turn: NewTurn;
}

export interface RecallQuery {
  text: string;
  /** What was said just before. Its words count for less. */
  context: string[];
  limit: number;
  /** A longer memory is cut down to the part that matches best. */
  longest: number;
  /** Leave out what matches no better than chance would have it. */
  onlyRelevant: boolean;
  exceptSession?: string;
}

export interface ListQuery {
  offset: number;
  limit: number;
  notes: boolean;
}
