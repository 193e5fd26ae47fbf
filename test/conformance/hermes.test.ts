import { rmSync } from "node:fs";
import { join } from "node:path";
import { hermesHome, hermesProgram } from "../support/hermes.ts";
import { conformance } from "./suite.ts";

const program = await hermesProgram();

conformance("Hermes", {
  skip: !program,
  timeoutMs: 8000,
  gateway({ model, home }) {
    hermesHome(model, { folder: join(home, ".hermes") });
    return { adapter: "hermes", config: { command: [program, "acp"], spare: false } };
  },
  loseTranscripts({ home }) {
    for (const suffix of ["", "-wal", "-shm"]) rmSync(join(home, ".hermes", `state.db${suffix}`), { force: true });
  },
});
