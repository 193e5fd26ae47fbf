import { cpSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "@sumeru/store";
import { installOnce } from "@sumeru/test/programs";
import Database from "better-sqlite3";
import { recallVersion } from "../../packages/store/src/memory/recall/index-file.ts";
import { storeOfTurns } from "../record/stores.ts";

export const largeScope = { project: "large", gateways: ["demo", "other"] };

/** The record benchmark's store with all of its sessions in one project, which is recall's worst case. Gives its folder. */
export async function largeProject(turns) {
  const folder = await installOnce(`recall-${turns}-turns-index-${recallVersion}`, async (folder) => {
    console.log("  Indexing the large project, once. It takes some minutes.");
    const dataDir = join(folder, "data");
    cpSync((await storeOfTurns(turns)).dataDir, dataDir, { recursive: true });
    const record = new Database(join(dataDir, "record.db"));
    record.prepare("UPDATE sessions SET project = ?").run(largeScope.project);
    record.close();
    const store = await openStore(dataDir);
    await store.memory.prepare(largeScope);
    await store.close();
  });
  return join(folder, "data");
}
