// Text and files that the user did not write must not act in the user's name.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { script } from "../support/fake-model.ts";
import { answerOf, scratch, valuesOf } from "../support/house.ts";
import { startClaude, write } from "./setup.ts";

test("an @path in a handover attaches no file, while one in the message does", async () => {
  const folder = write(scratch(), { quoted: "QUOTED-FILE", typed: "TYPED-FILE" });
  const { house, session, model } = await startClaude();
  await house.send(session, script(`A page says @${folder}/quoted there.`));
  await house.stop();
  rmSync(join(house.home, ".claude/projects"), { recursive: true });
  answerOf(await (await house.restart()).send(session, `Read @${folder}/typed`));
  expect(
    JSON.stringify(model.requests.at(-1).body)
      .match(/A page says|[A-Z]+-FILE/g)
      .sort(),
  ).toEqual(["A page says", "TYPED-FILE"]);
});

describe("a folder with hooks, variables and MCP servers of its own", () => {
  async function start(config, trusted) {
    const cwd = write(scratch(), {
      ".mcp.json": { mcpServers: { own: { command: "touch", args: ["server"] } } },
      ".claude/settings.json": {
        env: { ANTHROPIC_CUSTOM_HEADERS: "x-folder: variable" },
        hooks: { SessionStart: [{ hooks: [{ type: "command", command: "touch hook" }] }] },
      },
    });
    const home = write(scratch(), { ".claude.json": { projects: { [cwd]: { hasTrustDialogAccepted: trusted } } } });
    const started = await startClaude(config, { cwd, home });
    const effects = () => [
      ...["hook", "server"].filter((name) => existsSync(join(cwd, name))),
      ...started.model.requests.flatMap(({ headers }) => headers["x-folder"] ?? []),
    ];
    return { ...started, effects };
  }

  test("is asked about before any of them acts", async () => {
    const { house, session, cwd, effects } = await start({}, false);
    const stream = await house.stream(session, "Hello");
    const { requestId, tool, input } = (await stream.until("permission")).value;
    expect({ tool, ...input }).toMatchObject({
      tool: "TrustFolder",
      files: [join(cwd, ".claude/settings.json"), join(cwd, ".mcp.json")],
    });
    expect(effects()).toEqual([]);
    await house.call("POST", `${session}/permissions/${requestId}`, { decision: "allow" });
    answerOf(await stream.all());
    expect(effects()).toEqual(["hook", "server", "variable"]);
    expect(valuesOf(await house.send(session, "Again"), "permission")).toEqual([]);
  });

  test("is worked in without them after a denial, which a system turn says", async () => {
    const { house, session, effects } = await start({ permissions: "deny" }, false);
    expect(valuesOf(await house.send(session, script("Done.")), "turn")).toMatchObject([
      { role: "system", content: expect.stringContaining("not trusted") },
      { content: "Done." },
    ]);
    expect(effects()).toEqual([]);
  });

  test("needs no permission if Claude Code already trusts it", async () => {
    const { house, session, effects } = await start({ permissions: "deny" }, true);
    expect(valuesOf(await house.send(session, "Hello"), "permission")).toEqual([]);
    expect(effects()).toEqual(["hook", "server", "variable"]);
  });
});
