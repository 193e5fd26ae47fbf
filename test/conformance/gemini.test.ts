import { rmSync } from "node:fs";
import { join } from "node:path";
import { geminiGateway } from "../support/gemini.ts";
import { conformance } from "./suite.ts";

conformance("Gemini CLI", {
  gateway: ({ model, home }) => geminiGateway(model, { home }),
  supports: { toolErrors: false },
  loseTranscripts: ({ home }) => rmSync(join(home, ".gemini", "tmp"), { recursive: true }),
});
