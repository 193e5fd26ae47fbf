import {
  captureSchema,
  forgetSchema,
  memoryListSchema,
  memoryPageSchema,
  memorySearchSchema,
  noteSchema,
  promptSchema,
  recallQuerySchema,
  SumeruError,
} from "@sumeru/core";
import { route } from "../route.ts";

export const memoryRoutes = [
  route({
    method: "get",
    paths: ["/memory"],
    summary: "A project's memories, newest first",
    query: memoryListSchema,
    reply: "memory-list",
    handle: ({ house, query: { project, ...page } }) => house.memories.list(project, page),
  }),
  route({
    method: "post",
    paths: ["/memory"],
    summary: "Add a note to a project's memory",
    body: noteSchema,
    status: 201,
    reply: "memory",
    async handle({ house, body }) {
      const { project, content } = await body();
      return house.memories.add(project, content);
    },
  }),
  route({
    method: "get",
    paths: ["/memory/projects"],
    summary: "The projects that have memory, the latest active first",
    reply: "project-list",
    handle: ({ house }) => house.memories.projects(),
  }),
  route({
    method: "post",
    paths: ["/memory/capture"],
    summary: "Record a conversation that took place elsewhere",
    description: "Only the messages that the conversation does not have yet are added.",
    body: captureSchema,
    reply: "session",
    async handle({ house, body }) {
      const capture = await body().catch((error) => {
        if (error.code !== "too_large") throw error;
        const most = "A capture may be 8 MiB, and hold 500,000 JSON values.";
        throw new SumeruError("too_large", `${most} Send the conversation in pieces, with timestamps.`);
      });
      return house.memories.capture(capture);
    },
  }),
  route({
    method: "get",
    paths: ["/memory/recall"],
    summary: "The memories that best answer a question",
    query: recallQuerySchema,
    reply: "recall",
    handle: ({ house, query: { project, q, limit, method } }) => house.memories.recall(project, q, limit, method),
  }),
  route({
    method: "post",
    paths: ["/memory/prompt"],
    summary: "What automatic recall would put before a prompt",
    body: promptSchema,
    reply: "recall-block",
    async handle({ house, body }) {
      const { project, prompt, conversation } = await body();
      return house.memories.forPrompt(project, prompt, conversation);
    },
  }),
  route({
    method: "get",
    paths: ["/memory/search"],
    summary: "Search a project's sessions for exact words, tool calls included",
    query: memorySearchSchema,
    reply: "recall",
    handle: ({ house, query: { project, q, limit } }) => house.memories.search(project, q, limit),
  }),
  route({
    method: "get",
    paths: ["/memory/sessions/{id}"],
    summary: "Read one of a project's sessions, less what was forgotten",
    query: memoryPageSchema,
    reply: "memory-history",
    handle: ({ house, param, query: { project, ...page } }) => house.memories.read(project, param("id"), page),
  }),
  route({
    method: "post",
    paths: ["/memory/forget"],
    summary: "Never recall these memories again",
    body: forgetSchema,
    reply: "forgotten",
    async handle({ house, body }) {
      const { project, ids, repeats } = await body();
      return house.memories.forget(project, ids, repeats);
    },
  }),
];
