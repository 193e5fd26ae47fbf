// The program on a real terminal: tmux types the keys, and reads the screen back.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { basePath, scratch, startHouse } from "../support/house.ts";
import { systemProgram } from "../support/programs.ts";
import { bin, sessionIn } from "./run.ts";

const tmux = systemProgram("tmux");
const house = await startHouse();

async function terminal(command) {
  const home = scratch();
  writeFileSync(join(home, "sumeru"), `#!/bin/sh\nexec "${process.execPath}" "${bin}" "$@"`, { mode: 0o755 });
  const env = { HOME: home, PATH: `${home}:${basePath}`, LANG: "C.UTF-8", SHELL: "/bin/sh", SUMERU_URL: house.url };
  const run = (...args) => execa(tmux, ["-u", "-S", join(home, "tmux"), ...args], { cwd: home, env, extendEnv: false });
  await run("new-session", "-d", "-x", "80", "-y", "100", `trap : INT; ${command}; echo "exit $?"; exec cat`);
  onTestFinished(() => run("kill-server"));
  const screen = async () => (await run("capture-pane", "-p")).stdout.trimEnd();
  const shows = (pattern) => expect.poll(screen).toMatch(pattern);
  return {
    screen,
    shows,
    /** Types once the screen matches. */
    async at(pattern, ...keys) {
      await shows(pattern);
      await run("send-keys", ...keys);
    },
    paste: (text) => run("set-buffer", text, ";", "paste-buffer", "-p"),
  };
}

describe.skipIf(!tmux)("on a terminal", () => {
  test("chat converses in Chinese, asks, cancels on Ctrl-C and goes on", async () => {
    const { at, shows, screen, paste } = await terminal("sumeru chat demo");
    await at(/>$/, "你好，世界", "BSpace", "BSpace", "朋友", "Enter");
    await at(/You said: 你好，朋友\nDone.*\n\n>$/, "/ask 删除\\", "Enter", "/say 完成", "Enter");
    await at(/text: 删除\nAllow\? \[y\/n\]$/, "maybe", "Enter");
    await at(/maybe\nAllow\? \[y\/n\]$/, "ｙ", "Enter");
    await at(/└ 删除\n完成\nDone.*\n\n>$/, "/sleep 60000", "Enter");
    await at(/Working.*$/, "C-c");
    await shows(/The run was cancelled\.\n\n>$/);
    await paste("第一行\n第二行\n");
    await at(/第二行$/, "第三行", "Enter");
    await at(/第三行\nDone.*\n\n>$/, "C-d");
    await shows(/exit 0$/);
    const turns = await house.turns(`/sessions/${sessionIn(await screen())}`);
    expect(turns.filter(({ role }) => role === "user").map(({ content }) => content)).toEqual([
      "你好，朋友",
      "/ask 删除\n/say 完成",
      "/sleep 60000",
      "第一行\n第二行\n第三行",
    ]);
  });

  test("chat gives way to another caller's run, drops a question that was answered, and keeps the draft", async () => {
    const { at, shows, screen } = await terminal("sumeru chat demo");
    await at(/>$/, "写到一半");
    await shows(/写到一半$/);
    const session = `/sessions/${sessionIn(await screen())}`;
    const { value } = await (await house.stream(session, "/ask 别处")).until("permission");
    await shows(/Allow\? \[y\/n\]$/);
    await house.call("POST", `${session}/permissions/${value.requestId}`, { decision: "deny" });
    await shows(/echo: denied[\s\S]*> 写到一半$/);
  });

  test("send asks although stdin was a pipe, and then ends", async () => {
    const { at, shows } = await terminal("echo '/ask piped' | sumeru send demo");
    await at(/\[y\/n\]$/, "y", "Enter");
    await shows(/echo: allowed[\s\S]*exit 0$/);
  });

  test("Ctrl-C at a question cancels the run", async () => {
    const { at, shows } = await terminal("sumeru send demo '/ask x'");
    await at(/\[y\/n\]$/, "C-c");
    await shows(/exit 130$/);
  });

  test("a table is cut to the screen, Chinese too", async () => {
    await house.send(await house.open(), "很长的标题".repeat(20));
    await (await terminal("sumeru sessions -n 1")).shows(/TITLE\nses_.*很长的标题.*…\n1 to 1/);
  });
});
