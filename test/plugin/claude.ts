// Real Claude Code as a person runs it, outside any house.
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { claudeEnv, claudeProgram } from "../support/claude-code.ts";
import { basePath } from "../support/house.ts";

export const pluginFolder = fileURLToPath(new URL("../../plugin", import.meta.url));

/** On a busy machine, the first prompt would otherwise go without an MCP server's tools. */
const patience = { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "30000" };

/** Gives a function that runs `claude ARGS…` in a folder, and resolves to its stdout. `input` is its stdin. */
export function claudeIn(home, model, env = {}, input = "") {
  return async (cwd, ...args) => {
    const options = {
      cwd,
      env: { HOME: home, PATH: basePath, ...claudeEnv(model), ...patience, ...env },
      extendEnv: false,
    };
    return (await execa(await claudeProgram(), args, { ...options, input })).stdout;
  };
}

/** All that the agent's last request told the model, as JSON. */
export const lastRequest = (model) =>
  JSON.stringify(model.requests.findLast(({ tools }) => tools.length).body.messages);

/** What the tools in the last request had answered. */
export const toolResults = (model) =>
  model.requests
    .findLast(({ tools }) => tools.length)
    .messages.filter(({ role }) => role === "tool")
    .map(({ text }) => text);

/** A house's sessions, the oldest first, each with its `turns` and with `said`: each turn's role and content. */
export async function recordOf(house) {
  const { results } = await house.get("/sessions?limit=100");
  const sessions = results.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt));
  return Promise.all(
    sessions.map(async (session) => {
      const turns = await house.turns(`/sessions/${session.id}`);
      const said = turns.map(({ role, content }) => `${role}: ${content.replace(/ ?fake-script:\w+/, "")}`);
      return { ...session, turns, said };
    }),
  );
}
