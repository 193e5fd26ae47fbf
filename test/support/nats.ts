// Debian's nats-server on a loopback port of its own choice, and houses that join it.
import { execa } from "execa";
import { scratch, startHouse } from "./house.ts";
import { systemProgram } from "./programs.ts";

export const natsServer = systemProgram("nats-server");

export async function startNats({ args = [], port = -1, store = scratch(), jetStream = true } = {}) {
  const argv = ["-a", "127.0.0.1", "-p", `${port}`, ...(jetStream ? ["-js", "-sd", store] : []), ...args];
  const child = execa(natsServer, argv, { env: {}, extendEnv: false, reject: false, buffer: false });
  let log = "";
  const bound = await new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      log += text;
      if (log.includes("Server is ready")) resolve(/client connections on \S+:(\d+)/.exec(log)[1]);
    });
    void child.then(() => reject(new Error(log)));
  });
  const url = `nats://127.0.0.1:${bound}`;
  let process = child;
  return {
    url,
    child,
    signal: (name) => process.kill(name),
    async stop() {
      process.kill("SIGKILL");
      await process;
    },
    /** Again on the same port, after `stop`. */
    async start(changes) {
      process = (await startNats({ args, port: bound, store, ...changes })).child;
    },
    /** A house in this fleet. It shares `demo` and keeps `private`, unless the options say otherwise. */
    node(node, { fleet, config, ...options } = {}) {
      const gateways = { demo: { adapter: "demo" }, private: { adapter: "demo" } };
      return startHouse({ gateways, ...config, fleet: { servers: [url], node, share: ["demo"], ...fleet } }, options);
    },
  };
}
