// Runs inside the sandbox, as `relay SOCKETS COMMAND…`, so it imports nothing but Node's own modules.
// It offers each of the gate's sockets, `proxy` or `HOST@PORT`, as a port on the sandbox's loopback, and runs the command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { constants } from "node:os";

const [sockets = "", program = "", ...args] = process.argv.slice(2);

/** @param {string} name @param {string} host @param {number} port */
async function offer(name, host, port) {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (inside) => {
    const gate = connect({ path: `${sockets}/${name}`, allowHalfOpen: true });
    inside.pipe(gate).pipe(inside);
    inside.on("error", () => gate.destroy());
    gate.on("error", () => inside.destroy());
  });
  await once(server.listen(port, host), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

for (const name of readdirSync(sockets)) {
  const [host = "", port] = name.split("@");
  if (port) await offer(name, host, Number(port));
}
const proxy = `http://127.0.0.1:${await offer("proxy", "127.0.0.1", 0)}`;

const { ALL_PROXY, all_proxy, ...env } = process.env;
const settings = { http_proxy: proxy, https_proxy: proxy, no_proxy: "localhost,127.0.0.1,::1" };
for (const [name, value] of Object.entries(settings))
  Object.assign(env, { [name]: value, [name.toUpperCase()]: value });

spawn(program, args, { stdio: "inherit", env: { ...env, NODE_USE_ENV_PROXY: "1" } })
  .on("error", (error) => {
    console.error(`${program} cannot start in the sandbox: ${error.message}`);
    process.exit(127);
  })
  .on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
