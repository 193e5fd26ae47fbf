import type { CaptureRequest } from "./memory.ts";

export type PastMessage = CaptureRequest["messages"][number] & { timestamp: string };

/** What an agent and its user said in one project, outside the house. */
export interface PastConversation extends Pick<CaptureRequest, "project" | "conversation"> {
  messages: PastMessage[];
}

/** A part of an agent's own history that is read as a whole, such as one transcript. */
export interface HistoryItem {
  key: string;
  /** It differs whenever `read` may give something else. */
  version: string;
  read(): Promise<PastConversation[]>;
}

/** How an adapter reads its agent's own history. It never writes there. */
export interface History {
  /** Where the agent keeps its files, for a user with this environment. */
  folder(env: Record<string, string>): string;
  /** The oldest first. A folder with no history has none. */
  items(folder: string): HistoryItem[];
}

/** A response that is unfinished is held back, since a turn cannot be completed later. After an hour it is given up. */
export const isAbandoned = (lastWriteMs: number): boolean => Date.now() - lastWriteMs > 3_600_000;
