import { isAbsolute } from "node:path";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  inputResponse,
  McpServer,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { explain } from "../failure.ts";
import { openMemory, type ProjectOptions } from "../memory/open-memory.ts";
import { version } from "../version.ts";
import { ServedProjects } from "./served-projects.ts";
import { readSession, recall, search, type Tool } from "./tools.ts";

const instructions =
  "Sumeru holds the earlier conversations of every coding agent in this project. Look there when the user refers to " +
  "earlier work, or when a past decision, fix or error may help. Give the date of what you take from it.";

const annotations = { readOnlyHint: true, openWorldHint: false };
const folder = z
  .string()
  .refine(isAbsolute, "expected a full path")
  .optional()
  .describe("The full path of this conversation's working directory");

export function memoryServer(options: ProjectOptions): McpServer {
  const server = new McpServer({ name: "sumeru", version }, { instructions });
  const served = new ServedProjects();

  /** Since the revision 2026-07-28, each request has the client's capabilities. Before, the handshake had them. */
  function hasRoots(envelope?: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities }): boolean {
    return Boolean((envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities())?.roots);
  }

  function addTool<Shape extends z.ZodRawShape>(name: string, { input, answer, ...about }: Tool<Shape>): void {
    const own = z.object(input);
    // A model is told that it must name its folder. A program that works in one project need not.
    const required = [...(z.toJSONSchema(own, { io: "input" }).required ?? []), "folder"];
    const inputSchema: z.ZodObject = options.project ? own : own.extend({ folder }).meta({ required });

    server.registerTool(name, { ...about, inputSchema, annotations }, async (given, { mcpReq }) => {
      if (!options.project && !mcpReq.inputResponses && hasRoots(mcpReq.envelope)) {
        return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      }
      const reply = inputResponse(mcpReq.inputResponses, "roots");
      const roots = reply.kind === "roots" ? reply.roots : [];
      try {
        const project = options.project || served.choose(folder.parse(given.folder), roots);
        const text = await answer(openMemory({ ...options, project }), own.parse(given), mcpReq.signal);
        return { content: [{ type: "text", text }] };
      } catch (error) {
        return { content: [{ type: "text", text: explain(error).message }], isError: true };
      }
    });
  }

  addTool("recall", recall);
  addTool("search", search);
  addTool("read_session", readSession);
  return server;
}
