import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { memoryServer } from "../mcp/server.ts";
import { openMemory, type ProjectOptions } from "../memory/open-memory.ts";

/** It starts without a house too, and each call tries anew. */
export default function mcp(options: ProjectOptions): void {
  const memory = openMemory(options);
  serveStdio(() => memoryServer(memory));
}
