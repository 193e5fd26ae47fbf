// Each interface gives `time`, which makes one call as a feature describes it and gives its milliseconds.
import { ok } from "node:assert";
import { spawnSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { bin } from "../../test/cli/run.ts";
import { openBrowser } from "../console/page.ts";
import { timed } from "../report.ts";

export function runCli({ env, project }, args, expected) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], {
    env,
    cwd: project,
    maxBuffer: 2 ** 28,
  });
  if (status !== 0 || !stdout.includes(expected)) {
    throw new Error(`sumeru ${args.join(" ")} did not print ${expected}: ${stdout.subarray(0, 300)}${stderr}`);
  }
}

export const interfaces = {
  http: () => ({ time: (_, call) => timed(async () => ok(await call(), "The reply is wrong.")) }),

  cli: () => ({ time: (world, call) => timed(() => runCli(world, ...call())) }),

  async mcp(worlds) {
    const clients = new Map(worlds.map((world) => [world, new Client({ name: "bench", version: "1" })]));
    for (const [{ env, project }, client] of clients) {
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args: [bin, "mcp"], cwd: project, env }),
      );
    }
    const use = async (world, name, input, expected) => {
      const { content, isError } = await clients.get(world).callTool({ name, arguments: input });
      ok(!isError && content[0].text.includes(expected), content[0].text.slice(0, 600));
    };
    return {
      time: (world, call) => timed(() => use(world, ...call())),
      close: () => Promise.all([...clients.values()].map((client) => client.close())),
    };
  },

  async console() {
    const { browser, visit } = await openBrowser();
    return {
      time({ house }, call) {
        const [address, awaited] = call();
        return visit(house ? `${house.url}/ui/#${address}` : address, awaited);
      },
      close: () => browser.close(),
    };
  },
};
