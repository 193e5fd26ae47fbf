import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import type { ProjectMemory } from "@sumeru/client";
import { sessionIdPattern } from "@sumeru/core";
import { z } from "zod";
import { explain } from "../failure.ts";
import { version } from "../version.ts";
import { memoriesText, turnsText } from "./results.ts";

const instructions =
  "Sumeru holds the earlier conversations of every coding agent in this project. Look there when the user refers to " +
  "earlier work, or when a past decision, fix or error may help. Give the date of what you take from it.";

const annotations = { readOnlyHint: true, openWorldHint: false };
const query = z.string().regex(/\S/, "must not be empty").max(1000);
const limit = (usual: number, most: number) => z.int().min(1).max(most).default(usual);

/** The project is fixed here. No tool takes one, so nothing that a model says can reach another. */
export function memoryServer(memory: ProjectMemory): McpServer {
  const server = new McpServer({ name: "sumeru", version }, { instructions });

  server.registerTool(
    "recall",
    {
      title: "Recall from earlier sessions",
      description:
        "Find the messages in this project's earlier sessions that best answer a question, the best first. " +
        "Use it for decisions, facts and preferences. Not every word has to match.",
      inputSchema: z.object({ query: query.describe("A question or its key words"), limit: limit(5, 20) }),
      annotations,
    },
    ({ query, limit }, { mcpReq: { signal } }) => answer(memory.recall(query, { limit, signal }).then(memoriesText)),
  );

  server.registerTool(
    "search",
    {
      title: "Search earlier sessions",
      description:
        "Find this project's earlier sessions by exact words, in messages and in tools' input and output. " +
        "Use it for error messages, file names and commands. It gives one excerpt a session, matches between << and >>.",
      inputSchema: z.object({
        query: query.describe("Words that must all be in one turn. Double quotes make a phrase."),
        limit: limit(10, 50),
      }),
      annotations,
    },
    ({ query, limit }, { mcpReq: { signal } }) => answer(memory.search(query, { limit, signal }).then(memoriesText)),
  );

  server.registerTool(
    "read_session",
    {
      title: "Read an earlier session",
      description:
        "Read the turns of a session that recall or search found. To see a result in context, begin a little " +
        "before its turn. Long turns are shortened: with a limit of 1 you get much more of one.",
      inputSchema: z.object({
        session: z.string().regex(sessionIdPattern, "expected a session's id, which begins with ses_"),
        from: z.int().min(0).default(0).describe("The first turn"),
        limit: limit(20, 100),
      }),
      annotations,
    },
    ({ session, from, limit }, { mcpReq: { signal } }) =>
      answer(memory.read(session, { offset: from, limit, signal }).then(turnsText)),
  );
  return server;
}

const answer = (text: Promise<string>): Promise<CallToolResult> =>
  text.then(
    (text) => ({ content: [{ type: "text", text }] }),
    (error: unknown) => ({ content: [{ type: "text", text: explain(error).message }], isError: true }),
  );
