// sandbox-agent, set up and driven as its own documentation says.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { basePath, scratch } from "@sumeru/test/house";
import { descendantsOf } from "@sumeru/test/processes";
import { npmProgram } from "@sumeru/test/programs";
import { execa } from "execa";
import { call, eventsIn, send } from "./http.ts";

/** Its stream has no end mark, so it has caught up when nothing has come for this long. */
const quietMs = 100;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A server whose one agent is this command. */
export async function startPeer(command, env) {
  const launcher = realpathSync(await npmProgram("@sandbox-agent/cli@0.4.2", "sandbox-agent"));
  const program = createRequire(launcher).resolve(
    `@sandbox-agent/cli-${process.platform}-${process.arch}/bin/sandbox-agent`,
  );
  const home = scratch();
  const agents = join(home, ".local/share/sandbox-agent/bin/agent_processes");
  mkdirSync(agents, { recursive: true });
  const words = command.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  writeFileSync(join(agents, "mock-acp"), `#!/bin/sh\nexec ${words.join(" ")}\n`, { mode: 0o755 });
  const port = await freePort();
  const server = execa(program, ["server", "--no-telemetry", "--no-token", "--host=127.0.0.1", `--port=${port}`], {
    cwd: home,
    env: { HOME: home, PATH: basePath, RUST_LOG: "warn", SANDBOX_AGENT_REQUIRE_PREINSTALL: "1", ...env },
    extendEnv: false,
    reject: false,
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}/v1`;
  while (!(await call("GET", `${url}/health`).catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`sandbox-agent exited with code ${server.exitCode}`);
    await sleep(20);
  }
  return {
    connect: () => connect(`${url}/acp/${randomUUID()}`),
    async stop() {
      await execa("kill", ["-9", ...[server.pid, ...descendantsOf(server.pid)].map(String)], { reject: false });
      await server;
    },
  };
}

/** Starts one agent process, and follows its event stream. */
async function connect(url) {
  let id = 0;
  async function rpc(method, params, query = "") {
    const { result, error } = await call("POST", url + query, { jsonrpc: "2.0", id: ++id, method, params });
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }
  await rpc("initialize", { protocolVersion: 1, clientCapabilities: {} }, "?agent=mock");
  const stream = await send("GET", url, undefined, { accept: "text/event-stream" });
  stream.setTimeout(0);
  const pieces = [];
  stream.on("data", (piece) => pieces.push(piece)).on("error", () => {});

  async function streamed() {
    for (let seen = -1; seen !== pieces.length; await sleep(quietMs)) seen = pieces.length;
    const updates = eventsIn(Buffer.concat(pieces.splice(0))).flatMap(({ params }) => params?.update ?? []);
    return updates
      .map((update) => (update.sessionUpdate === "agent_message_chunk" ? update.content.text : ""))
      .join("");
  }

  return {
    async open(cwd) {
      const { sessionId } = await rpc("session/new", { cwd, mcpServers: [] });
      return {
        /** Resolves when the prompt is answered, with a function that gives the text streamed since it was last called. */
        async prompt(text, stallMs) {
          if (stallMs) stream.pause();
          const answered = rpc("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
          if (stallMs) await sleep(stallMs).then(() => stream.resume());
          await answered;
          return streamed;
        },
        close: () => rpc("session/close", { sessionId }),
      };
    },
  };
}
