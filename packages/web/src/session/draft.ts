import type { Signal } from "@preact/signals";
import { remembered } from "../app/remembered.ts";

/** A message may be delivered after its view was left and opened again, and must leave that view's box too. */
const drafts = new Map<string, Signal<string>>();

/** What has been typed for a session and not yet sent. */
export function draftOf(sessionId: string): Signal<string> {
  const draft = drafts.get(sessionId) ?? remembered<string>(`draft:${sessionId}`, "");
  drafts.set(sessionId, draft);
  return draft;
}
