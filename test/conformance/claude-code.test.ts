import { rmSync } from "node:fs";
import { join } from "node:path";
import { claudeGateway } from "../support/claude-code.ts";
import { conformance } from "./suite.ts";

conformance("Claude Code", {
  gateway: ({ model }) => claudeGateway(model),
  loseTranscripts: ({ home }) => rmSync(join(home, ".claude", "projects"), { recursive: true }),
});
