import { rmSync } from "node:fs";
import { join } from "node:path";
import { codexGateway } from "../support/codex.ts";
import { conformance } from "./suite.ts";

conformance("Codex", {
  gateway: ({ model, home }) => codexGateway(model, { home }),
  supports: { tokens: false, answersAfterDenial: false },
  loseTranscripts: ({ home }) => rmSync(join(home, "sessions"), { recursive: true }),
});
