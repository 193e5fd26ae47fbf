import type { ProjectMemory } from "@sumeru/client";
import { sessionIdPattern } from "@sumeru/core";
import { z } from "zod";
import { memoriesText, turnsText } from "./results.ts";

export interface Tool<Shape extends z.ZodRawShape> {
  title: string;
  description: string;
  input: Shape;
  answer(memory: ProjectMemory, input: z.infer<z.ZodObject<Shape>>, signal: AbortSignal): Promise<string>;
}

const tool = <Shape extends z.ZodRawShape>(declared: Tool<Shape>): Tool<Shape> => declared;
const query = z.string().regex(/\S/, "must not be empty").max(1000);
const limit = (usual: number, most: number) => z.int().min(1).max(most).default(usual);

export const recall = tool({
  title: "Recall from earlier sessions",
  description:
    "Find the messages in this project's earlier sessions that best answer a question, the best first. " +
    "Use it for decisions, facts and preferences. Not every word has to match.",
  input: { query: query.describe("A question or its key words"), limit: limit(5, 20) },
  answer: (memory, { query, limit }, signal) => memory.recall(query, { limit, signal }).then(memoriesText),
});

export const search = tool({
  title: "Search earlier sessions",
  description:
    "Find this project's earlier sessions by exact words, in messages and in tools' input and output. " +
    "Use it for error messages, file names and commands. It gives one excerpt a session, matches between << and >>.",
  input: {
    query: query.describe("Words that must all be in one turn. Double quotes make a phrase."),
    limit: limit(10, 50),
  },
  answer: (memory, { query, limit }, signal) => memory.search(query, { limit, signal }).then(memoriesText),
});

export const readSession = tool({
  title: "Read an earlier session",
  description:
    "Read the turns of a session that recall or search found. To see a result in context, begin a little " +
    "before its turn. Long turns are shortened: with a limit of 1 you get much more of one.",
  input: {
    session: z.string().regex(sessionIdPattern, "expected a session's id, which begins with ses_"),
    from: z.int().min(0).default(0).describe("The first turn"),
    limit: limit(20, 100),
  },
  answer: (memory, { session, from, limit }, signal) =>
    memory.read(session, { offset: from, limit, signal }).then(turnsText),
});
