import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { claudeGateway, claudeProgram } from "../support/claude-code.ts";
import { script } from "../support/fake-model.ts";
import { scratch, startHouse, sumeru } from "../support/house.ts";
import { descendantsOf, survivors } from "../support/processes.ts";
import { everythingIn, fakeModel, hasSandbox, outputsOf, project, writeFiles } from "./support.ts";

await claudeProgram();
const slow = { timeout: 180_000 };
const nobody = { uid: 65534, gid: 65534 };
/** Root also tries it as an ordinary user, if one may run this checkout. */
const canSwitch =
  process.getuid() === 0 &&
  !execaSync(process.execPath, [sumeru, "--version"], { ...nobody, cwd: "/", reject: false }).failed;
const users = [{ who: "this user" }, ...(canSwitch ? [{ who: "an ordinary user", user: nobody }] : [])];
const commands = (...list) => script(...list.map((run) => ({ run })));

describe.runIf(hasSandbox).each(users)("as $who", ({ user }) => {
  test("an agent sees its own room and its model, and nothing else of this machine", slow, async () => {
    const [model, service, house, home] = [await fakeModel(), await fakeModel(), await startHouse(), scratch()];
    const reaches = (url) => `(: </dev/tcp/127.0.0.1/${new URL(url).port}) 2>/dev/null && echo open || echo closed`;
    const finds = (...paths) => `ls -d ${paths.join(" ")} 2>/dev/null; echo end`;
    const probes = {
      [`${reaches(model.url)}; ${reaches(house.url)}; ${reaches(service.url)}`]: "open\nclosed\nclosed",
      [finds(home, house.dataDir, "/etc/shadow", "../checks", "../solution", "../../house")]: "end",
      "ls ../.. | grep -c room; ls ..": "1\nhome\nworkspace",
      "for f in /usr/bin/x $PATH/x; do touch $f 2>/dev/null && echo $f; done; echo end": "end",
      // These are the modes that they have already.
      "chmod 666 /dev/null 2>/dev/null || chmod 444 /proc/version 2>/dev/null || echo refused": "refused",
      "id -un; grep CapEff /proc/self/status": "agent\nCapEff:\t0000000000000000",
      "command -v git node perl; cat seed.txt ~/.seed": "seed\nhome seed",
    };
    const files = {
      "s/scene.yaml": {
        name: "s",
        task: commands(...Object.keys(probes)),
        checks: [{ run: `cat "$CHECKS/a"; ${reaches(model.url)}; ls ${home} || chmod 666 /dev/null || echo refused` }],
      },
      ...{
        "s/workspace/seed.txt": "seed\n",
        "s/home/.seed": "home seed",
        "s/checks/a": "hidden\n",
        "s/solution/a": "x",
      },
    };
    const lab = project({ gateways: { agent: await claudeGateway(model) }, files, home, user });
    const { trials } = await lab.run("s", "--repeat", "2");
    expect(trials.map(outputsOf)).toEqual([Object.values(probes), Object.values(probes)]);
    expect(trials[0].checks[0].detail).toMatch(/^exited with code 0\nhidden\nclosed\nls: .*No such file.*refused$/s);
  });

  test("what an agent leaves behind leads the lab to read, write and run nothing", slow, async () => {
    const [model, home] = [await fakeModel(), scratch()];
    const task = commands(
      `ln -s ${home}/private.txt file-link; rm -r kept; ln -s ${home}/private kept; ln -s ${home}/private ~/.claude`,
      `mkdir .git; printf '[core]\\nfsmonitor = touch ${home}/ran\\n' > .git/config; mkfifo pipe; ln -s /dev/zero endless`,
      "mkdir -p locked/in; chmod 0 locked; head -c 3000000 /dev/zero > big; echo x > $'bad\\xff'; echo new >> edited; rm gone",
      "mkdir deep; cd deep; for i in $(seq 30); do mkdir $(printf '%0200d' 0); cd 0*; done",
    );
    const files = {
      ...{ "private.txt": "PRIVATE", "private/a": "PRIVATE", "tmp/.keep": "" },
      ...{ "s/workspace/kept/a": "seed\n", "s/workspace/edited": "old\n", "s/workspace/gone": "was here\n" },
      "s/scene.yaml": { name: "s", task, checks: [{ run: "cat file-link kept/a" }] },
    };
    const lab = project({
      gateways: { agent: builtinGateway(model) },
      files,
      home,
      user,
      env: { TMPDIR: join(home, "tmp") },
    });
    const [{ status, diff }] = (await lab.run("s")).trials;
    expect(status).toBe("failed");
    expect(diff).toContain(`# kept: was a folder, is a link to ${home}/private\n`);
    expect(diff).toContain("--- a/edited\n+++ b/edited\n@@ -1,1 +1,2 @@\n old\n+new\n");
    expect(diff).toMatch(/# big: was absent, is a file of 3000000 bytes\n.*-was here\n/s);
    expect(everythingIn(join(home, "out"))).not.toContain("PRIVATE");
    expect([existsSync(join(home, "ran")), lab.read("private/a"), readdirSync(join(home, "tmp"))]).toEqual([
      false,
      "PRIVATE",
      [".keep"],
    ]);
  });
});

describe.runIf(hasSandbox)("the sandbox", () => {
  const sceneOf = (task, more) => ({ "s/scene.yaml": { name: "s", task, ...more } });

  test("shows a tool's install, what --mount names, and no scene within either", slow, async () => {
    const [model, prefix] = [await fakeModel(), scratch()];
    writeFiles(prefix, {
      "lib/node_modules/greet/cli.js": '#!/usr/bin/env node\nconsole.log(require("./word.js"))',
      "lib/node_modules/greet/word.js": 'module.exports = "hello"',
      "notes.txt": "beside the install",
    });
    chmodSync(join(prefix, "lib/node_modules/greet/cli.js"), 0o755);
    mkdirSync(join(prefix, "bin"));
    symlinkSync("../lib/node_modules/greet/cli.js", join(prefix, "bin/greet"));
    const home = scratch();
    const task = commands(`greet; ls ${prefix}; cat ${home}/data/a; find ${home}/s ${home}/out -type f | wc -l`);
    const files = { ...sceneOf(task, { tools: ["greet"] }), "s/solution/a": "x", "data/a": "data\n" };
    const env = { PATH: `${prefix}/bin:${join(process.execPath, "..")}:/usr/bin:/bin` };
    const lab = project({ gateways: { agent: builtinGateway(model) }, files, home, env });
    const { trials } = await lab.run("s", "--mount", ".", "--repeat", "2", "--parallel", "1");
    expect(outputsOf(trials[1])[0].trim()).toBe("hello\nbin\nlib\ndata\n0");
  });

  test("finds the program behind a version manager's shim, and behind a launcher", slow, async () => {
    const [model, root] = [await fakeModel(), scratch()];
    const programs = {
      ".pyenv/shims/shimmed": "#!/bin/sh\necho the shim",
      ".pyenv/bin/pyenv": `#!/bin/sh\necho ${root}/.pyenv/versions/1/bin/$2`,
      ".pyenv/versions/1/bin/shimmed": `#!/bin/sh\ncat ${root}/.pyenv/versions/1/lib/word`,
      "bin/launched": `#!/usr/bin/env bash\nexec "${root}/venv/bin/real" "$@"`,
      "venv/bin/real": `#!/bin/sh\ncat ${root}/checkout/word`,
    };
    const note = JSON.stringify({ url: `file://${root}/checkout`, dir_info: { editable: true } });
    writeFiles(root, {
      ...programs,
      ".pyenv/versions/1/lib/word": "one ",
      "checkout/word": "two",
      "venv/pyvenv.cfg": "",
    });
    writeFiles(root, { "venv/lib/python3/site-packages/real.dist-info/direct_url.json": note });
    for (const path of Object.keys(programs)) chmodSync(join(root, path), 0o755);
    const files = sceneOf(commands("shimmed; launched"), { tools: ["shimmed", "launched"] });
    const env = { PATH: `${root}/.pyenv/shims:${root}/bin:/usr/bin:/bin` };
    const { trials } = await project({ gateways: { agent: builtinGateway(model) }, files, env }).run("s");
    expect(outputsOf(trials[0])).toEqual(["one two"]);
  });

  test("by default offers a proxy, which keeps this machine's services closed too", slow, async () => {
    const [model, named, other] = [await fakeModel(), await fakeModel(), await fakeModel()];
    const viaProxy = ({ url }) => `curl -s --noproxy '' ${url}/x`;
    const files = sceneOf(commands(viaProxy(named), viaProxy(other)), { tools: ["curl"] });
    const lab = project({ gateways: { agent: builtinGateway(model) }, files });
    await lab.scene("run", "s", "--out", "out", "--reach", named.url);
    const steps = JSON.parse(lab.read("out/trials/s/default/agent/1/steps.json"));
    expect(outputsOf({ steps })).toEqual([
      expect.stringContaining("has no GET /x"),
      expect.stringContaining("does not reach"),
    ]);
  });

  test("opens what --reach names, and keeps /tmp between commands", slow, async () => {
    const [model, service] = [await fakeModel(), await fakeModel()];
    const task = commands(`curl -s ${service.url}/x > /tmp/reply`, "cat /tmp/reply");
    const lab = project({ gateways: { agent: builtinGateway(model) }, files: sceneOf(task, { tools: ["curl"] }) });
    const { trials } = await lab.run("s", "--reach", new URL(service.url).host);
    expect(outputsOf(trials[0])[1]).toContain("has no GET /x");
  });

  test("ends with the lab, even if that is killed, and the next run removes its copies", slow, async () => {
    const [model, tmp] = [await fakeModel(), scratch()];
    const lab = project({
      gateways: { agent: await claudeGateway(model), demo: { adapter: "demo" } },
      files: sceneOf(script({ run: "nohup sleep 1000 >/dev/null 2>&1 &" }, { hang: true })),
      env: { TMPDIR: tmp },
    });
    const running = lab.start("s", "-g", "agent");
    await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBe(2);
    const started = descendantsOf(running.pid);
    running.kill("SIGKILL");
    await running;
    expect(started.length).toBeGreaterThan(3);
    await expect.poll(() => survivors(started)).toEqual([]);
    expect(readdirSync(tmp)).toHaveLength(1);
    await lab.run("s", "-g", "demo");
    expect(readdirSync(tmp)).toEqual([]);
  });
});

test("without a sandbox, demo runs, and a real agent runs only with --no-sandbox", slow, async () => {
  const model = await fakeModel();
  const lab = project({
    gateways: { agent: await claudeGateway(model), demo: { adapter: "demo" } },
    files: {
      "s/scene.yaml": { name: "s", task: commands("echo $HOME > done.txt"), checks: [{ run: "grep room- done.txt" }] },
    },
    env: { PATH: "/nowhere" },
  });
  const run = (...args) => lab.scene("run", "s", "--json", ...args);
  const { trials } = JSON.parse((await run("-g", "demo")).stdout);
  expect(trials).toMatchObject([{ status: "failed", sandboxed: false }]);
  expect(await run("-g", "demo", "--offline")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("keep a trial offline"),
  });
  expect(await run("-g", "agent")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("--no-sandbox"),
  });
  expect(model.requests).toEqual([]);
  expect((await lab.run("s", "-g", "agent", "--no-sandbox")).trials).toMatchObject([
    { status: "passed", sandboxed: false },
  ]);
});
