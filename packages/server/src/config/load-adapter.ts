import { pathToFileURL } from "node:url";
import { type Adapter, messageOf } from "@sumeru/core";
import { resolve } from "import-meta-resolve";
import { suggest } from "../explain-issue.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

/** The adapters that a house is handed, by name. Each is loaded only if a gateway uses it. */
export type AdapterTable = Record<string, () => Promise<{ default: unknown }>>;

export async function loadAdapter(name: string, table: AdapterTable, file: YamlFile, at: KeyPath): Promise<Adapter> {
  const load = Object.hasOwn(table, name) ? table[name] : undefined;
  const url = load ? "" : locate(name, file);
  if (url === null) {
    const hint = suggest(name, Object.keys(table));
    file.fail(at, `"${name}" is no shipped adapter, and no package installed beside this file. ${hint}`);
  }
  const loaded: { default?: unknown } = await (load?.() ?? import(url)).catch((error: unknown) =>
    file.fail(at, `cannot load "${name}": ${messageOf(error)}`),
  );
  const adapter = loaded.default as Partial<Adapter> | undefined;
  if (typeof adapter?.createSession !== "function" || !adapter.capabilities) {
    file.fail(at, `the default export of "${name}" must be an adapter, with createSession and capabilities`);
  }
  return adapter as Adapter;
}

function locate(name: string, file: YamlFile): string | null {
  if (/^[./~]|\.[cm]?[jt]s$/.test(name)) return pathToFileURL(file.resolvePath(name)).href;
  try {
    return resolve(name, pathToFileURL(file.path).href);
  } catch {
    return null;
  }
}
