import type { AdapterTable } from "@sumeru/server";

/** The adapters that ship with Sumeru. */
export const adapters: AdapterTable = {
  "claude-code": () => import("@sumeru/adapter-claude-code"),
  hermes: () => import("@sumeru/adapter-hermes"),
  acp: () => import("@sumeru/adapter-acp"),
  builtin: () => import("@sumeru/adapter-builtin"),
  demo: () => import("@sumeru/adapter-demo/demo"),
  replay: () => import("@sumeru/adapter-demo/replay"),
};
