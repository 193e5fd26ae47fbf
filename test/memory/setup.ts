import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { answerOf, scratch } from "../support/house.ts";

export const config = { gateways: { demo: { adapter: "demo", memory: true }, plain: { adapter: "demo" } } };

export const fact = "The staging database listens on port 5433, and its owner is Marguerite.";
export const question = "Which port does the staging database listen on?";

export function folder(parent = scratch(), name = "app") {
  mkdirSync(join(parent, name), { recursive: true });
  return join(parent, name);
}

/** The memory routes of a house, for one project. */
export function memoryOf(house, project) {
  const get = (path, query) => house.call("GET", `${path}?${new URLSearchParams({ project, ...query })}`);
  const post = (path, body) => house.call("POST", path, { project, ...body });
  const accepted = async (reply) => {
    const { status, value } = await reply;
    if (status >= 300) throw new Error(`${status} ${JSON.stringify(value)}`);
    return value;
  };
  return {
    get,
    post,
    add: (content) => accepted(post("/memory", { content })),
    /** A string stands for a message, by the user and the assistant in turn. */
    capture: (conversation, messages, rest) =>
      accepted(post("/memory/capture", { conversation, messages: messages.map(asMessage), ...rest })),
    recall: async (q, query) => (await accepted(get("/memory/recall", { q, ...query }))).results,
    search: async (q) => (await accepted(get("/memory/search", { q }))).results,
    list: (query) => accepted(get("/memory", query)),
    block: async (prompt, rest) => (await accepted(post("/memory/prompt", { prompt, ...rest }))).block,
    forget: (ids, rest) => accepted(post("/memory/forget", { ids, ...rest })),
  };
}

const asMessage = (message, at) =>
  typeof message === "string" ? { role: at % 2 ? "assistant" : "user", content: message } : message;

export const contents = (memories) => memories.map(({ content }) => content);

/** Says something in a new session, whose agent answers without repeating it. */
export async function tell(house, cwd, content = fact, gateway = "demo") {
  const session = await house.open(gateway, cwd ? { workspaceRoot: cwd } : {});
  await house.send(session, `${content}\n/say Noted.`);
  return session;
}

/** What the demo agent was given for a message in a new session, as it quotes it. */
export async function given(house, cwd, content = question, gateway = "demo") {
  return answerOf(await house.send(await house.open(gateway, cwd ? { workspaceRoot: cwd } : {}), content));
}
