// What the upkeep thread does.
import { privateFile } from "../database/connection.ts";
import { readRecord } from "../database/open.ts";
import { indexFile } from "../search/index-file.ts";
import { verify } from "./verify.ts";

export function upkeepJobs(dataDir: string) {
  const record = readRecord(dataDir);
  return {
    verify: () => verify(record, indexFile(dataDir)),
    copyRecord(file: string): void {
      record.run("VACUUM INTO ?", privateFile(file));
    },
  };
}
