import type { Check } from "./schema.ts";
import type { Tree } from "./tree.ts";

/** A scene with all its files, read once. */
export interface Scene {
  name: string;
  description: string;
  /** Its real path. */
  folder: string;
  /** Of everything that can change a trial's outcome. */
  hash: string;
  tools: Tool[];
  timeoutMs: number;
  checks: Check[];
  variants: Variant[];
  workspace: Tree;
  home: Tree;
  checkFiles: Tree;
  solution: Tree;
}

export interface Tool {
  name: string;
  /** The program, if the scene ships it. Otherwise it comes from the PATH. */
  shipped: Tree | null;
  /** File, line and key, for when it is missing. */
  namedAt: string;
}

export interface Variant {
  name: string;
  /** The variant that it is compared with. */
  control: string | null;
  task: string;
  skills: Skill[];
  memory: string[];
  /** Notes for the house's own memory, which is off unless a scene has some. */
  recall?: string[];
}

export interface Skill {
  name: string;
  /** SKILL.md, and what lies beside it. */
  files: Tree;
}

/** The name of a scene's only variant, when it lists none. */
export const defaultVariant = "default";
