import type { Signal } from "@preact/signals";
import { remembered } from "../app/remembered.ts";

/** What has been typed for a session and not yet sent. */
export const draftOf = (sessionId: string): Signal<string> => remembered<string>(`draft:${sessionId}`, "");
