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
  /** A session's turns from an index on, less any recalled text. Null if the session is not in the scope. */
  read(scope: Scope, sessionId: string, from: number): Iterable<Turn> | null;
  /** What the user last said in a session, the latest first. */
  latestMessages(sessionId: string, count: number): string[];
  /** Resolves to those that were memories until now. */
  forget(scope: Scope, turns: TurnKey[]): Promise<Memory[]>;

  stretches: StretchStore;

  /** Brings the scope's index up to date ahead of a recall. This and the calls below run off the event loop. */
  prepare(scope: Scope): Promise<void>;
  /** Best first. */
  recall(scope: Scope, query: RecallQuery): Promise<Recalled[]>;
  /** Holds texts from elsewhere, such as summaries, to the same query. Gives those that pass, cut to length. */
  sift(scope: Scope, query: RecallQuery, memories: Recalled[]): Promise<Recalled[]>;
  /** The next texts that have no vector from this model yet, newest first. */
  unembedded(scope: Scope, model: string, count: number): Promise<{ seq: number; text: string }[]>;
  addVectors(scope: Scope, model: string, vectors: { seq: number; vector: Float32Array }[]): Promise<void>;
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
  /** Without it, recall is by keyword alone. */
  meaning?: Meaning;
}

export interface Meaning {
  model: string;
  /** Of length 1, like all vectors here. */
  vector: Float32Array;
  /** The cosine that this model gives between the query and a text that has nothing to do with it. */
  baseline: number;
  withKeywords: boolean;
}

/** Some consecutive turns of a session, which a memory service summarises together. */
export interface Stretch {
  sessionId: string;
  first: number;
  /** The turn after the last one that the service has. */
  next: number;
  /** The service has been told that there is no more of it. */
  delivered: boolean;
}

/** How far a memory service has been given each session. */
export interface StretchStore {
  /** The sessions that it has not had all of, oldest first. */
  owed(service: string, gateways: string[]): { sessionId: string; project: string }[];
  /** The session's last stretch, or the one that starts at `first`. */
  find(service: string, sessionId: string, first?: number): Stretch | null;
  save(service: string, stretch: Stretch): Promise<void>;
  /** The turn whose run this turn is part of: mostly the user's message. */
  openingOf(turn: TurnKey): number;
  /** Whether none of it has been forgotten or purged, or has left the scope. */
  isIntact(scope: Scope, stretch: Stretch): boolean;
  /** Whether any service was given this turn. */
  wasSent(turn: TurnKey): boolean;
  /** The gateways of the scope's sessions, the latest active first. */
  agents(scope: Scope): string[];
}

export interface ListQuery {
  offset: number;
  limit: number;
  notes: boolean;
}
