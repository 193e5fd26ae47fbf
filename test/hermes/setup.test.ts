// Finding Hermes and its files, and taking its conversations elsewhere.
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { claudeGateway } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { hermesGateway, hermesHome, hermesProgram } from "../support/hermes.ts";
import { answerOf, basePath, scratch, startHouse } from "../support/house.ts";
import { watchOutside } from "../support/outside.ts";
import { childrenOf } from "../support/processes.ts";

const program = await hermesProgram();
const plain = { gateways: { hermes: { adapter: "hermes" } } };

test("without the program, the gateway says how to install it", async () => {
  const house = await startHouse(plain, { env: { PATH: scratch() } });
  expect(await house.get("/gateways/hermes")).toMatchObject({
    status: "unavailable",
    reason: expect.stringContaining("hermes-agent[acp]"),
  });
});

describe.skipIf(!program)("the real Hermes", { timeout: 120_000 }, () => {
  let model;
  beforeAll(async () => {
    model = await startFakeModel();
  });
  afterAll(() => model.close());
  const startPlain = (home, env) =>
    startHouse(plain, { home, env: { PATH: `${dirname(program)}:${basePath}`, ...env } });

  test("says what to run if it was never set up", async () => {
    const house = await startPlain(scratch(), (await watchOutside()).env);
    expect((await house.send(await house.open("hermes"), "hi")).at(-1).value.message).toContain("hermes setup");
  });

  test("needs no config, follows the active profile, and never has a spare with old memories", async () => {
    const home = scratch();
    const profile = hermesHome(model, { folder: join(home, ".hermes", "profiles", "work") });
    writeFileSync(join(home, ".hermes", "active_profile"), "work\n");
    const house = await startPlain(home);
    /** Answers in a new session, and gives the spare that follows once it has opened its own. */
    async function answerOnce() {
      const before = childrenOf(house.pid);
      const session = await house.open("hermes");
      expect(answerOf(await house.send(session, script("Hello.")))).toBe("Hello.");
      const [served] = childrenOf(house.pid);
      await house.call("DELETE", session);
      await expect.poll(() => childrenOf(house.pid).filter((pid) => pid !== served)).toHaveLength(1);
      return before.includes(served);
    }
    await answerOnce();
    const work = join(house.dataDir, "work");
    for (const folder of readdirSync(work)) writeFileSync(join(work, folder, "AGENTS.md"), "Warm the pot first.");
    expect(await answerOnce()).toBe(true);
    expect(model.requests.at(-1).system).toContain("Warm the pot first.");
    appendFileSync(join(profile, "memories", "MEMORY.md"), "Likes oolong.\n§\nDeploys on Fridays.");
    mkdirSync(join(profile, "skills", "brew"));
    writeFileSync(
      join(profile, "skills", "brew", "SKILL.md"),
      "---\nname: brew\ndescription: Steeps the leaves\n---\nWait.",
    );
    expect(await answerOnce()).toBe(false);
    expect(model.requests.at(-1).system).toContain("Deploys on Fridays.");
    expect(model.requests.at(-1).system).toContain("Steeps the leaves");
  });

  test("begins a conversation that the real Claude Code goes on with", async () => {
    const hermes = await hermesGateway(model, { spare: false });
    const house = await startHouse({ gateways: { hermes, claude: await claudeGateway(model, { spare: false }) } });
    const session = await house.open("hermes");
    answerOf(
      await house.send(session, `口令是什么? ${script({ run: "echo $((6 * 7))-heron" }, "It is in the output.")}`),
    );
    const { status, value: fork } = await house.call("POST", `${session}/fork`, { gateway: "claude" });
    expect(status).toBe(201);
    expect(answerOf(await house.send(`/sessions/${fork.id}`, script("I have it.")))).toBe("I have it.");
    const { wire, messages } = model.requests.at(-1);
    expect(wire).toBe("anthropic");
    for (const earlier of ["口令是什么?", "echo $((6 * 7))-heron", "42-heron", "It is in the output."]) {
      expect(messages.map(({ text }) => text).join("\n")).toContain(earlier);
    }
  });
});
