import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { cliOf } from "../cli/run.ts";
import { fact, folder, memoryOf, question } from "../memory/setup.ts";
import { recordOf } from "../plugin/claude.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { hermesGateway, hermesProgram } from "../support/hermes.ts";
import { answerOf, startHouse } from "../support/house.ts";
import { hermesIn } from "./hermes.ts";

const program = await hermesProgram();

describe.skipIf(!program)("Hermes's history", { timeout: 180_000 }, () => {
  let model;
  beforeAll(async () => {
    model = await startFakeModel();
  });
  afterEach(() => {
    model.respond = undefined;
  });
  afterAll(() => model.close());

  const ingest = async (house, ...args) => (await cliOf(house)("ingest", "hermes", ...args)).stdout;

  test("comes in from every profile, a later run adds only what is new, and what was purged stays away", async () => {
    const house = await startHouse();
    const app = folder();
    const hermes = hermesIn(program, house.home, model);
    const work = script({ think: "Hm.", say: "Looking.", run: "echo 找到了; exit 3" }, "Noted.");
    const id = await hermes(app, `${fact} ${work}`);
    expect(await ingest(house)).toBe("hermes: added 3 turns in 1 session");
    expect(await memoryOf(house, app).block(question)).toContain("5433");

    await hermes(app, `Thanks ${script("Noted.")}`, "--resume", id);
    await hermesIn(program, house.home, model, { profile: "work" })(app, "At work");
    expect(await ingest(house)).toBe("hermes: added 4 turns in 2 sessions");
    expect(await ingest(house)).toBe("hermes: nothing new, 2 unchanged");
    const [first] = await recordOf(house);
    expect(first).toMatchObject({
      gateway: "hermes",
      said: [`user: ${fact}`, "assistant: Looking.", "assistant: Noted.", "user: Thanks", "assistant: Noted."],
    });
    expect(first.turns[1]).toMatchObject({
      reasoning: "Hm.",
      toolCalls: [{ tool: "terminal", output: "找到了", exitCode: 3, isError: true }],
    });
    await house.call("DELETE", `/sessions/${first.id}?purge=true`);
    await hermes(app, "More", "--resume", id);
    expect(await ingest(house)).toBe("hermes: nothing new, 1 unchanged, 1 purged before");
  });

  test.each([true, false])("has each message once after a compaction, in place: %s", async (in_place) => {
    const house = await startHouse();
    const app = folder();
    const settings = { compression: { in_place, protect_first_n: 2, protect_last_n: 3 } };
    const hermes = hermesIn(program, house.home, model, { settings });
    const letters = ["a", "b", "c", "d", "e", "f"];
    // Hermes believes the model about how full the context is.
    const steps = letters.map((letter) => ({
      run: `seq -f ${letter}%0200g 200`,
      usage: { input: letter === "e" ? 900_000 : 100 },
    }));
    const first = await hermes(app, `Go on ${script("Done.")}`);
    model.respond = ({ tools }) => (tools.length ? (steps.shift() ?? "Done.") : "A summary.");
    const id = await hermes(app, "Go on", "--resume", first);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("A summary.");
    await hermes(app, "Go on", "--resume", id);
    await ingest(house);

    const [{ said, turns }, ...others] = await recordOf(house);
    const [ask, done] = ["user: Go on", "assistant: Done."];
    expect(said).toEqual([ask, done, ask, ...letters.map(() => "assistant: "), done, ask, done]);
    const outputs = turns.flatMap(({ toolCalls }) => toolCalls ?? []).map(({ output }) => output[0] + output.length);
    expect(outputs).toEqual(letters.map((letter) => `${letter}40399`));
    expect(others).toEqual([]);
  });

  test("leaves alone what the house ran, and gives another house that session without what was recalled", async () => {
    const gateway = await hermesGateway(model);
    const house = await startHouse({ gateways: { agent: { ...gateway, memory: true } } });
    const app = folder();
    await memoryOf(house, app).add(fact);
    answerOf(await house.send(await house.open("agent", { workspaceRoot: app }), question));
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("5433");
    const from = ["--from", gateway.config.env.HERMES_HOME];
    expect(await ingest(house, ...from)).toBe("hermes: nothing new, 1 unchanged");

    const other = await startHouse();
    await ingest(other, ...from);
    expect(await recordOf(other)).toMatchObject([
      { config: { cwd: app }, said: [`user: ${question}`, "assistant: Hello from the fake model."] },
    ]);
  });
});
