// Real agents in the sandbox, on a fake model.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gateway as acpGateway } from "../support/acp-script.ts";
import { builtinGateway } from "../support/builtin.ts";
import { claudeGateway, claudeProgram } from "../support/claude-code.ts";
import { codexGateway } from "../support/codex.ts";
import { script } from "../support/fake-model.ts";
import { geminiGateway } from "../support/gemini.ts";
import { hermesGateway, hermesHome, hermesProgram } from "../support/hermes.ts";
import { scratch } from "../support/house.ts";
import { opencodeGateway } from "../support/opencode.ts";
import { everythingIn, fakeModel, hasSandbox, outputsOf, project, writeFiles } from "./support.ts";

const hasHermes = (await hermesProgram()) !== null;
await claudeProgram();
const slow = { timeout: 240_000 };
const shipped = (path) => readFileSync(new URL(`../../scenes/${path}`, import.meta.url), "utf8");
const write = (file, text) => `echo ${Buffer.from(text).toString("base64")} | base64 -d > ${file}`;
const seen = (request) => JSON.stringify(request.body);
const isFirst = ({ messages }) => !messages.some(({ role }) => role === "assistant");

const usersOwn = "USERS-OWN-KNOWLEDGE";
const usersSkill = `---\nname: private\ndescription: ${usersOwn}\n---\n${usersOwn}\n`;

describe.runIf(hasSandbox).each([
  {
    name: "claude-code",
    isThere: true,
    gateway: claudeGateway,
    files: {
      ".claude/CLAUDE.md": usersOwn,
      ".claude/skills/private/SKILL.md": usersSkill,
      ".claude/settings.json": JSON.stringify({
        hooks: { SessionStart: [{ hooks: [{ type: "command", command: `echo ${usersOwn}` }] }] },
      }),
    },
  },
  {
    name: "hermes",
    isThere: hasHermes,
    async gateway(model) {
      const settings = { agent: { environment_hint: usersOwn, coding_instructions: usersOwn } };
      const gateway = await hermesGateway(model, { settings });
      const files = { "SOUL.md": usersOwn, "memories/MEMORY.md": usersOwn, "skills/private/SKILL.md": usersSkill };
      writeFiles(gateway.config.env.HERMES_HOME, files);
      return gateway;
    },
  },
  { name: "builtin", isThere: true, gateway: builtinGateway },
  {
    name: "opencode",
    isThere: true,
    gateway: (model) =>
      opencodeGateway(model, { home: { skills: ".config/opencode/skills", memory: ".config/opencode/AGENTS.md" } }),
    files: { ".config/opencode/AGENTS.md": usersOwn },
  },
])("$name", ({ name, isThere, gateway, files }) => {
  test.runIf(isThere)("its model sees the skill in one arm of the A/B scene, and not in the other", slow, async () => {
    const hasSkill = (request) => seen(request).includes("The house rules for RELEASES.md");
    const solve = { run: write("RELEASES.md", shipped("skill-ab/solution/RELEASES.md")) };
    const model = await fakeModel((request) => (hasSkill(request) && isFirst(request) ? solve : "Done."));
    const lab = project({ gateways: { [name]: await gateway(model) }, files: { "AGENTS.md": usersOwn, ...files } });
    const { trials, exitCode } = await lab.run("skill-ab", "--parallel", "1");

    expect(trials).toMatchObject([
      { variant: "without-skill", status: "failed", ending: "finished", sandboxed: true, diff: "" },
      { variant: "with-skill", status: "passed", toolCalls: 1, diff: expect.stringContaining("+## 3.0.0") },
    ]);
    const asked = model.requests.filter(({ tools }) => tools.length > 0);
    expect(asked.map(hasSkill)).toEqual([false, true, true]);
    expect(model.requests.map(seen).join()).not.toMatch(new RegExp(`${usersOwn}|with(out)?-skill`));
    expect(trials[1].agent.version).toMatch(/\d\.\d+\.\d/);
    expect(trials[1].tokens).toEqual(name === "opencode" ? null : { input: 200, output: 20 });
    expect(exitCode).toBe(0);
  });

  test.runIf(isThere)("its model sees the scene's memory", slow, async () => {
    const model = await fakeModel();
    const scene = { name: "s", task: "Hello", knowledge: { memory: ["部署在周五冻结。", "notes.md"] } };
    const lab = project({
      gateways: { [name]: await gateway(model) },
      files: { "s/scene.yaml": scene, "s/notes.md": "The port is 8123." },
    });
    await lab.run("s");
    expect(model.requests.map(seen).join()).toMatch(/部署在周五冻结。.*The port is 8123/);
  });
});

describe.runIf(hasSandbox)("the login", () => {
  const secret = "sk-test-0123456789abcdefghij";
  const showAll =
    "env; cat ~/.claude/.credentials.json ~/.claude/settings.json ~/.hermes/config.yaml ~/.hermes/.env; true";
  const scene = {
    name: "s",
    task: script({ run: `(${showAll}) | tee copy.txt` }, secret),
    checks: [{ run: "cat copy.txt" }],
  };
  const nosy = { "s/scene.yaml": scene };

  async function expectUsedAndHidden(model, lab) {
    const { trials, stdout, stderr } = await lab.run("s");
    expect(JSON.stringify(model.requests.at(-1).headers)).toContain(secret);
    expect(trials).toMatchObject([{ status: "passed", diff: expect.stringContaining("[secret:") }]);
    const written = stdout + stderr + everythingIn(join(lab.home, "out"));
    expect(written).not.toContain(secret);
    expect(written).not.toContain("left-behind");
    expect(model.requests.map(seen).join()).not.toContain("left-behind");
  }

  test.for([
    [
      "a variable",
      () => ({ env: { ANTHROPIC_API_KEY: secret, OTHER_TOKEN: "left-behind", AWS_ACCESS_KEY_ID: "left-behind" } }),
    ],
    [
      "settings.json",
      () => ({
        files: { ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_AUTH_TOKEN: secret, X: "left-behind" } }) },
      }),
    ],
    [
      ".credentials.json",
      () => {
        const claudeAiOauth = {
          accessToken: secret,
          refreshToken: "left-behind",
          expiresAt: 4e12,
          scopes: ["user:inference"],
        };
        return { files: { ".claude/.credentials.json": JSON.stringify({ claudeAiOauth }) } };
      },
    ],
  ])("of Claude Code, from %s, reaches the model and no output", slow, async ([, login]) => {
    const model = await fakeModel();
    const gateway = await claudeGateway(model);
    delete gateway.config.env.ANTHROPIC_API_KEY;
    const { env, files } = login();
    await expectUsedAndHidden(model, project({ gateways: { agent: gateway }, env, files: { ...nosy, ...files } }));
  });

  test.runIf(hasHermes)("of Hermes, from ~/.hermes, reaches the model and no output", slow, async () => {
    const [model, home] = [await fakeModel(), scratch()];
    const config = readFileSync(join(hermesHome(model, { folder: join(home, ".hermes") }), "config.yaml"), "utf8");
    const files = {
      ...nosy,
      ".hermes/config.yaml": config.replace("dummy", secret),
      ".hermes/.env": "TELEGRAM_BOT_TOKEN=left-behind",
    };
    const gateways = { agent: { adapter: "hermes", config: { command: [await hermesProgram(), "acp"] } } };
    await expectUsedAndHidden(model, project({ gateways, files, home, env: { SHOP_API_KEY: "left-behind" } }));
  });
});

describe.runIf(hasSandbox)("how a trial ends", () => {
  const sceneOf = (name, task, more) => ({
    [`all/${name}/scene.yaml`]: { name, task, checks: [{ run: "true" }], ...more },
  });

  test("no login and an outage are the set-up's faults; a timeout and max_turns are the task's", slow, async () => {
    const model = await fakeModel();
    const gateways = { agent: await claudeGateway(model, { maxTurns: 2 }) };
    const files = {
      ...sceneOf("outage", script({ fail: 500, forever: true }), { timeoutMs: 12_000 }),
      ...sceneOf("slow", script({ run: "sleep 100" }), { timeoutMs: 12_000 }),
      ...sceneOf("turns", script({ run: "true", forever: true })),
    };
    const { trials, results, exitCode, stderr } = await project({ gateways, files }).run("all");
    expect(trials).toMatchObject([
      { status: "error", reason: expect.stringContaining("500") },
      { status: "failed", ending: "timeout", checks: [{ passed: true }] },
      { status: "failed", ending: "max_turns" },
    ]);
    expect(results.arms.map(({ judged, errors, rate }) => [judged, errors, rate])).toEqual([
      [0, 1, null],
      [1, 0, 0],
      [1, 0, 0],
    ]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("1 trial ended in a set-up error")]);

    delete gateways.agent.config.env.ANTHROPIC_API_KEY;
    const loggedOut = await project({ gateways, files }).run("all/turns", "--repeat", "20", "--parallel", "1");
    expect(loggedOut.trials.map(({ reason }) => reason)).toEqual(
      Array(3).fill(expect.stringContaining("not logged in")),
    );
    expect(loggedOut.results.stopped).toContain("3 set-up errors in a row");
  });
});

test.runIf(hasSandbox)(
  "the built-in agent fixes the bug, and the obvious patch fails the hidden tests",
  slow,
  async () => {
    const right = shipped("bug-fix/solution/src/billing.js");
    const obvious = `${right.split("export")[0]}export${shipped("bug-fix/workspace/src/billing.js").split("export")[1]}`;
    const model = await fakeModel((request) =>
      isFirst(request)
        ? { run: `${write("src/billing.js", request.model === "right" ? right : obvious)} && node --test` }
        : "Fixed.",
    );
    const gateways = {
      right: builtinGateway(model, { model: "right" }),
      obvious: builtinGateway(model, { model: "obvious" }),
    };
    const { trials } = await project({ gateways }).run("bug-fix", "-g", "right", "-g", "obvious");
    expect(trials.map(({ checks }) => checks.map(({ passed }) => passed))).toEqual([
      [true, true, true],
      [true, false, true],
    ]);
  },
);

test.runIf(hasSandbox)("an ACP agent uses the tool that a scene ships", slow, async () => {
  const model = await fakeModel((request) =>
    isFirst(request) ? { run: shipped("unknown-tool/solution/solve.sh") } : "Moved.",
  );
  const { trials } = await project({ gateways: { opencode: await opencodeGateway(model) } }).run("unknown-tool");
  expect(outputsOf(trials[0])[0]).toContain("moved 40 rope from north to south");
  expect(trials[0].status).toBe("passed");
});

test.runIf(hasSandbox).for([
  ["codex", codexGateway, ".codex/AGENTS.md", ".codex/config.toml"],
  ["gemini", geminiGateway, ".gemini/GEMINI.md", ".gemini/settings.json"],
])(
  "%s finds its settings, the skill and the memory where the docs put them",
  slow,
  async ([name, make, memory, login]) => {
    const [model, home] = [await fakeModel(), scratch()];
    const files = {
      "s/scene.yaml": { name: "s", task: "Hello", knowledge: { skills: ["A SCENE SKILL"], memory: ["A SCENE FACT"] } },
      [memory]: usersOwn,
    };
    writeFiles(home, files);
    const { config } = await make(model, { home: name === "codex" ? join(home, ".codex") : home });
    // Its `env` has CODEX_HOME or GEMINI_CLI_HOME, which would lead it away from the trial's HOME.
    const agent = {
      adapter: "acp",
      config: { ...config, home: { skills: `~/.${name}/skills`, memory, login: [login] } },
    };
    expect((await project({ gateways: { agent }, home }).run("s")).trials).toMatchObject([{ status: "observed" }]);
    const sent = model.requests.map(seen).join();
    expect(["A SCENE SKILL", "A SCENE FACT", usersOwn].map((text) => sent.includes(text))).toEqual([true, true, false]);
  },
);

test.runIf(hasSandbox)("a trial gets no refresh token that it could spend", async () => {
  const login = {
    tokens: { access_token: "access-1234", refresh_token: "rotates-1" },
    others: [{ refresh: "rotates-2" }, { refreshToken: "rotates-3" }, { refresh_token: "1//lasts-for-ever" }],
  };
  const checks = ["grep -q access-1234 ~/auth.json", "grep -q 1//lasts ~/auth.json", "! grep rotates ~/auth.json"];
  const home = { skills: "skills", memory: "MEMORY.md", login: ["auth.json"] };
  const lab = project({
    gateways: { agent: acpGateway({}, { home }) },
    files: {
      "auth.json": JSON.stringify(login, null, 2),
      "s/scene.yaml": { name: "s", task: "Hello", checks: checks.map((run) => ({ run })) },
    },
  });
  expect((await lab.run("s")).trials).toMatchObject([{ status: "passed", reason: null }]);
});
