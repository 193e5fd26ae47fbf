// What the index holds for a turn.
import { createHash } from "node:crypto";
import { dirname } from "node:path";
import type { NewTurn, Role } from "@sumeru/core";
import { fold } from "./fold.ts";
import { gap, spansOf, symbolGrams, tokenize } from "./tokens.ts";

export const longestSymbolGram = 3;

/** A turn's texts besides its content: reasoning, and each tool's name, input and output. */
export function detailsOf({ reasoning, toolCalls }: NewTurn): string[] {
  const calls = (toolCalls ?? []).flatMap(({ tool, input, output }) => [...textsIn(input), output ?? "", tool]);
  return [...calls, reasoning ?? ""].filter(Boolean);
}

function textsIn(value: unknown): string[] {
  if (typeof value !== "object") return [String(value)];
  if (value === null) return [];
  return [...Object.values(value).flatMap(textsIn), ...(Array.isArray(value) ? [] : Object.keys(value))];
}

/** The texts' tokens in order, then their words' parts, then each of their symbols once. */
export function tokenColumn(texts: string[]): string {
  const words: string[] = [];
  const parts: string[] = [];
  const stretches = new Set<string>();
  for (const text of texts) {
    for (const span of spansOf(text, 64 * 1024)) {
      const found = { words: [] as string[], parts: [] as string[] };
      tokenize(text.slice(...span), (kind, token) => {
        if (kind === "symbol") stretches.add(token);
        else (kind === "part" ? found.parts : found.words).push(token);
      });
      words.push(found.words.join(" "));
      parts.push(found.parts.join(" "));
    }
    words.push(gap);
  }
  const symbols = new Set<string>();
  for (const stretch of stretches) {
    if (stretch.length === 1) symbols.add(stretch);
    else
      for (let size = 1; size <= longestSymbolGram; size++)
        for (const gram of symbolGrams(stretch, size)) symbols.add(gram);
  }
  return [...words, ...parts, ...symbols].join(" ");
}

/** A token that stands for a fact about a turn, so that a filter narrows a search inside the index. */
export function facet(name: "role" | "tool" | "session" | "gateway" | "folder", value: string | number): string {
  return gap + createHash("sha256").update(`${name} ${value}`).digest("hex").slice(0, 14);
}

/** The facet of a session that has no folder yet, as after an import. */
export const noFolder = facet("folder", "");

export interface IndexedSession {
  key: number;
  gateway: string;
  cwd: string | null;
}

export function sessionFacets({ key, gateway, cwd }: IndexedSession): string {
  const folders = cwd === null ? [noFolder] : [];
  for (let folder = cwd; folder !== null; folder = dirname(folder) === folder ? null : dirname(folder)) {
    folders.push(facet("folder", folder));
  }
  return [facet("session", key), facet("gateway", gateway), ...folders].join(" ");
}

const roleFacets: Partial<Record<Role, string>> = {};

export function turnFacets({ role, toolCalls }: NewTurn): string {
  roleFacets[role] ??= facet("role", role);
  const tools = new Set(toolCalls?.map(({ tool }) => fold(tool)));
  return [roleFacets[role], ...Array.from(tools, (tool) => facet("tool", tool))].join(" ");
}
