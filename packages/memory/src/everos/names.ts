// What EverOS calls our users, agents, projects and stretches.
import { createHash } from "node:crypto";
import { userInfo } from "node:os";
import { basename } from "node:path";
import type { Stretch } from "@sumeru/store";
import { type EverosSettings, everosIdPattern } from "../config.ts";

/** Readable, and as distinct as `whole` is. */
const distinct = (label: string, whole: string) =>
  `${label.replaceAll(/[^\w.@+-]+/g, "_").slice(0, 60)}-${createHash("sha256").update(whole).digest("hex").slice(0, 12)}`;

const asId = (name: string) => (everosIdPattern.test(name) ? name : distinct(name, name));

export class Names {
  readonly user: string;
  /** Names the cursors on the record. Another app or user has none of what this one was given. */
  readonly service: string;

  constructor(private readonly settings: EverosSettings) {
    this.user = settings.userId ?? asId(userInfo().username);
    this.service = `everos ${settings.appId} ${this.user}`;
  }

  agent(gateway: string): string {
    return this.settings.agentId ?? asId(gateway);
  }

  place(project: string): { app_id: string; project_id: string } {
    return { app_id: this.settings.appId, project_id: distinct(basename(project), project) };
  }
}

/** Each stretch is a session to EverOS, so what it writes can be traced to the turns that it came from. */
export const stretchId = ({ sessionId, first }: Pick<Stretch, "sessionId" | "first">): string =>
  `${sessionId}.${first}`;

/** Reads a stretch's id, or a memory's id that begins with one. */
export function stretchIn(id: string): Pick<Stretch, "sessionId" | "first"> | undefined {
  const [, sessionId, first] = /^(ses_\w+)\.(\d+)(?::|$)/.exec(id) ?? [];
  return sessionId ? { sessionId, first: Number(first) } : undefined;
}
