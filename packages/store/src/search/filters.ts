import { resolve } from "node:path";
import type { SearchQuery } from "@sumeru/core";
import { isShared } from "../log/sessions.ts";

const dayMs = 24 * 60 * 60 * 1000;

export type Filters = Omit<SearchQuery, "q" | "offset" | "limit"> & { project?: string; sharedGateways?: string[] };

/** The first and last millisecond that pass. */
export function periodOf({ since, until }: Filters): { since: number; until: number } {
  return {
    since: since ? Date.parse(since) : Number.MIN_SAFE_INTEGER,
    until: until ? Date.parse(until) + (until.includes("T") ? 0 : dayMs - 1) : Number.MAX_SAFE_INTEGER,
  };
}

/** A condition on `sessions s` for the filters that concern a whole session, with its parameters. */
export function sessionCondition({ gateway, session, folder, project, sharedGateways }: Filters): {
  sql: string;
  values: object;
} {
  const path = folder && resolve(folder);
  const shared = sharedGateways && JSON.stringify(sharedGateways);
  const conditions = [
    "s.id IS NOT NULL",
    gateway && "s.gateway = @gateway",
    session && "s.id = @session",
    project && "s.project = @project",
    shared && `${isShared} AND NOT EXISTS (SELECT 1 FROM moves WHERE id = s.id AND moved_to IS NOT NULL)`,
    // "0" is the character after "/".
    path && "(s.cwd = @path OR (s.cwd >= @stem || '/' AND s.cwd < @stem || '0'))",
  ];
  const values = { gateway, session, project, shared, path, stem: path?.replace(/\/$/, "") };
  return { sql: conditions.filter(Boolean).join(" AND "), values };
}
