import { resolve } from "node:path";
import type { SearchQuery } from "@sumeru/core";

const dayMs = 24 * 60 * 60 * 1000;

export type Filters = Omit<SearchQuery, "q" | "offset" | "limit"> & { project?: string };

/** The first and last millisecond that pass. */
export function periodOf({ since, until }: Filters): { since: number; until: number } {
  return {
    since: since ? Date.parse(since) : Number.MIN_SAFE_INTEGER,
    until: until ? Date.parse(until) + (until.includes("T") ? 0 : dayMs - 1) : Number.MAX_SAFE_INTEGER,
  };
}

/** A condition on `sessions s` for the filters that concern a whole session, with its parameters. */
export function sessionCondition({ gateway, session, folder, project }: Filters): { sql: string; values: object } {
  const path = folder && resolve(folder);
  const conditions = [
    "s.id IS NOT NULL",
    gateway && "s.gateway = @gateway",
    session && "s.id = @session",
    project && "s.project = @project",
    // "0" is the character after "/".
    path && "(s.cwd = @path OR (s.cwd >= @stem || '/' AND s.cwd < @stem || '0'))",
  ];
  const values = { gateway, session, project, path, stem: path?.replace(/\/$/, "") };
  return { sql: conditions.filter(Boolean).join(" AND "), values };
}
