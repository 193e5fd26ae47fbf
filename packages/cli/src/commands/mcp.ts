import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { connect } from "../connection/connect.ts";
import { memoryServer } from "../mcp/server.ts";
import type { ProjectOptions } from "../memory/open-memory.ts";

/** A wrong URL or token file stops it. A house that is away does not, and each call tries anew. */
export default function mcp(options: ProjectOptions): void {
  connect(options);
  serveStdio(() => memoryServer(options));
}
