import { rmSync } from "node:fs";
import { join } from "node:path";
import { opencodeGateway } from "../support/opencode.ts";
import { conformance } from "./suite.ts";

const settings = { permission: { bash: { "rm *": "ask" } }, experimental: { continue_loop_on_deny: true } };

conformance("opencode", {
  gateway: ({ model }) => opencodeGateway(model, { settings }),
  timeoutMs: 8000,
  loseTranscripts: ({ home }) => rmSync(join(home, ".local", "share", "opencode"), { recursive: true }),
});
