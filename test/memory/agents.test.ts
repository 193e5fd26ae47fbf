// Memory between real agents. Only their model is fake.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { claudeGateway } from "../support/claude-code.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { hermesGateway, hermesProgram } from "../support/hermes.ts";
import { answerOf, startHouse, valuesOf } from "../support/house.ts";
import { fact, folder, memoryOf, question } from "./setup.ts";

const hasHermes = await hermesProgram();
let model;
let gateways;
let house;
beforeAll(async () => {
  model = await startFakeModel();
  const settings = { memory: true, spare: false, permissions: "allow" };
  gateways = {
    claude: await claudeGateway(model, settings),
    builtin: { adapter: "builtin", config: { baseUrl: `${model.url}/v1`, model: "fake", ...settings } },
    ...(hasHermes && { hermes: await hermesGateway(model, settings) }),
  };
  house = await startHouse({ gateways, memory: { timeoutMs: 60_000 } });
}, 600_000);
afterAll(() => model.close());

/** All that the model is sent for a message. */
async function seenIn(session, message = question) {
  const from = model.requests.length;
  answerOf(await house.send(session, message));
  return JSON.stringify(model.requests.slice(from).map(({ body }) => body));
}
async function seenBy(gateway, workspaceRoot, message) {
  const session = await house.open(gateway, { workspaceRoot });
  return seenIn(session, message).finally(() => house.call("DELETE", session));
}

describe("real agents", { timeout: 240_000 }, () => {
  test.skipIf(!hasHermes)("a fact told to Hermes reaches Claude Code, but not elsewhere or after forget", async () => {
    const project = folder();
    await seenBy("hermes", project, fact);
    expect(await seenBy("claude", project)).toContain(fact);
    expect(await seenBy("claude", folder())).not.toContain("5433");

    const memory = memoryOf(house, project);
    await memory.forget([(await memory.recall("Marguerite"))[0].id]);
    expect(await seenBy("claude", project)).not.toContain("5433");
  });

  test.skipIf(!hasHermes)("Hermes gets a fact, and its own transcript is not captured beside the record", async () => {
    const project = folder();
    await memoryOf(house, project).add(fact);
    const session = await house.open("hermes", { workspaceRoot: project });
    expect(await seenIn(session)).toContain(fact);
    const history = new Database(join(gateways.hermes.config.env.HERMES_HOME, "state.db"), { readonly: true });
    const nativeId = history.prepare("SELECT id FROM sessions ORDER BY started_at DESC").pluck().get();
    history.close();
    const captured = await memoryOf(house, project).capture(nativeId, ["Something else"]);
    expect(captured).toMatchObject({ id: session.split("/").at(-1), turns: 2 });
  });

  test("the built-in agent, which reads the record, gets it too, and a handover does not repeat it", async () => {
    const project = folder();
    await memoryOf(house, project).add(fact);
    const session = await house.open("builtin", { workspaceRoot: project });
    expect(await seenIn(session)).toContain(fact);
    const { value: fork } = await house.call("POST", `${session}/fork`, { gateway: "claude" });
    const handedOver = await seenIn(`/sessions/${fork.id}`, "Thanks");
    expect(handedOver).toContain(question);
    expect(handedOver).not.toContain("5433");
  });

  test("a memory cannot make Claude Code attach a file, as a message can", async () => {
    const project = folder();
    writeFileSync(join(project, "notes.txt"), "only-in-the-file");
    expect(await seenBy("claude", project, `${fact} See @notes.txt`)).toContain("only-in-the-file");
    const seen = await seenBy("claude", project);
    expect(seen).toContain(fact);
    expect(seen).not.toContain("only-in-the-file");
  });

  test("an agent can tell that it is under the house, whose purged sessions its transcripts cannot bring back", async () => {
    const project = folder();
    const session = await house.open("claude", { workspaceRoot: project });
    const events = await house.send(session, script({ run: "echo $SUMERU_GATEWAY" }));
    expect(valuesOf(events, "turn")[0].toolCalls[0].output.trim()).toBe("claude");
    const nativeId = model.requests.at(-1).headers["x-claude-code-session-id"];
    await house.call("DELETE", `${session}?purge=true`);
    await expect(memoryOf(house, project).capture(nativeId, [fact])).rejects.toThrow(/was purged/);
  });
});
