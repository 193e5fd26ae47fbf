// The command line's cost beside a bare `node -e 0`: wall time from spawn to exit, with output to a pipe.
// Each round runs every command once, so that load on the machine falls on all alike, and the figure is the ratio
// of the medians. The house holds 200 short sessions in English and Chinese, and each search prints a full page.
// The first round fills the program's code cache, as a user's first run does.
// Large inputs are set beside the same work done through the client in this process.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { SumeruClient } from "@sumeru/client";
import { basePath, startHouse } from "@sumeru/test/house";
import manifest from "../../package.json" with { type: "json" };
import { median, report, timed } from "../report.ts";

const bin = fileURLToPath(new URL(`../../${manifest.bin.sumeru}`, import.meta.url));

export default async function ([rounds = "40"]) {
  const house = await startHouse();
  const client = new SumeruClient({ url: house.url });
  const converse = async (message) => {
    const { id } = await client.createSession("demo");
    await client.ask(id, message);
    return id;
  };
  for (let at = 0; at < 200; at++)
    await converse(`Case ${at}: 修复登录后重定向的问题, since the redis session expires`);

  const env = { HOME: house.home, PATH: basePath, SUMERU_URL: house.url };
  function run(args, expected) {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { env, cwd: house.home, maxBuffer: 2 ** 28 });
    const ms = performance.now() - start;
    if (status !== 0 || !stdout.includes(expected)) throw new Error(`${args.join(" ")} failed: ${stderr}`);
    return ms;
  }

  const target = { atMost: 2.5 };
  const commands = [
    [["--help"], "Usage", target],
    [["search", "redis"], "<<redis>>", target],
    [["search", "登录"], "<<登录>>", target],
    [["sessions"], "TITLE"],
    [["send", "demo", "Hello"], "Hello"],
  ];
  const bare = [];
  const times = commands.map(() => []);
  for (let round = 0; round < Number(rounds); round++) {
    bare.push(run(["-e", "0"], ""));
    for (const [at, [args, expected]] of commands.entries()) times[at].push(run([bin, ...args], expected));
  }
  report("node -e 0", median(bare), "ms");
  for (const [at, [args, , limit]] of commands.entries()) {
    report(`sumeru ${args.join(" ")}, against that`, median(times[at]) / median(bare), "×", limit);
  }

  const burst = "/burst 200000";
  report("A burst of 200,000 chunks through the client", await timed(() => converse(burst)), "ms");
  report("  through sumeru send", run([bin, "send", "demo", burst], "chunk 199999"), "ms");
  const long = await converse("/tool ls -l\n".repeat(10_000));
  const readAll = async () => {
    for await (const _ of client.turns(long));
  };
  report("A session of 10,000 tool turns through the client", await timed(readAll), "ms");
  report("  through sumeru show", run([bin, "show", long], "#10000"), "ms");
}
