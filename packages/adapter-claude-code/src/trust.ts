// In a terminal, Claude Code asks whether a folder is trusted before it takes that folder's hooks, variables and MCP
// servers, which can run anything and send the user's key anywhere. With --print it takes them unasked, so this asks.
import { join } from "node:path";
import type { AgentSession, Run, SessionContext } from "@sumeru/core";
import type { Config } from "./config.ts";
import { placesOf } from "./home.ts";
import { jsonIn } from "./json-file.ts";
import { ClaudeSession } from "./session.ts";
import { projectFolders, textOf, within } from "./startup-paths.ts";

/** Claude Code itself ignores the allow rules of a folder that it does not trust. */
const harmless = /^(\$schema|permissions|model|language|outputStyle|attribution|includeCoAuthoredBy)$/;

export async function startSession(context: SessionContext<Config>): Promise<AgentSession> {
  const files = untrustedFiles(context);
  return files.length === 0 ? new ClaudeSession(context).start() : startOnceAsked(context, files);
}

function untrustedFiles({ config, launch }: SessionContext<Config>): string[] {
  if (config.command.some((word) => word.startsWith("--setting-sources"))) return [];
  const { userHome, configDir, stateFile } = placesOf(launch);
  const folders = projectFolders(launch.cwd);
  const own = [configDir, join(userHome, ".claude")];
  const claudeDirs = within(folders, [".claude"]).filter((folder) => !own.includes(folder));
  const files = [...within(claudeDirs, ["settings.json", "settings.local.json"]), ...within(folders, [".mcp.json"])];
  const acting = files.filter((file) => textOf(file).trim() && !isHarmless(jsonIn(file)));
  if (acting.length === 0) return [];
  const state = jsonIn<{ projects?: Record<string, { hasTrustDialogAccepted?: boolean }> }>(stateFile);
  return folders.some((folder) => state?.projects?.[folder]?.hasTrustDialogAccepted) ? [] : acting;
}

const isHarmless = (settings: object | undefined): boolean =>
  settings !== undefined && Object.keys(settings).every((key) => harmless.test(key));

/** Only a run can ask, so the process starts with the first message. */
function startOnceAsked(context: SessionContext<Config>, files: string[]): AgentSession {
  const { config, launch } = context;
  const closed = new AbortController();
  let session: ClaudeSession | undefined;

  async function start(run: Run): Promise<ClaudeSession> {
    const decision = await run.askPermission({ tool: "TrustFolder", input: { folder: launch.cwd, files } });
    const signal = AbortSignal.any([run.signal, closed.signal]);
    signal.throwIfAborted();
    const command: Config["command"] = [...config.command];
    if (decision !== "allow") {
      command.push("--setting-sources=user");
      const text =
        "The folder is not trusted, so Claude Code runs without its settings, CLAUDE.md, skills and MCP servers.";
      run.emit({ type: "note", text });
    }
    session = new ClaudeSession({ ...context, signal, config: { ...config, command } });
    return session.start();
  }

  return {
    async send(content, run) {
      try {
        return (session ?? (await start(run))).send(content, run);
      } catch (error) {
        context.exited();
        throw error;
      }
    },
    async close() {
      closed.abort();
      await session?.close();
    },
    hasBackgroundWork: () => session?.hasBackgroundWork() ?? false,
  };
}
