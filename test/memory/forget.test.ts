import { beforeAll, expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { config, contents, fact, folder, given, memoryOf, question, tell } from "./setup.ts";

let house;
beforeAll(async () => {
  house = await startHouse(config);
});
const idOf = (session) => session.split("/").at(-1);

test("what is forgotten is not recalled, listed, found or read, also after a restart and a reindex", async () => {
  let own = await startHouse(config);
  const project = folder();
  const session = idOf(await tell(own, project));
  await memoryOf(own, project).forget([`${session}:0`]);
  for (const next of [async () => (own = await own.restart()), () => own.call("POST", "/reindex"), () => {}]) {
    const memory = memoryOf(own, project);
    expect(await memory.recall(question)).toEqual([]);
    expect(await memory.search("Marguerite")).toEqual([]);
    expect(await memory.list()).toMatchObject({ total: 1, results: [{ content: "Noted." }] });
    expect(contents((await memory.get(`/memory/sessions/${session}`)).value.turns)).toEqual(["Noted."]);
    await next();
  }
  expect((await own.turns(`/sessions/${session}`))[0].content).toContain(fact);
});

test("forget takes the same words everywhere, and offers the replies that repeated them", async () => {
  const project = folder();
  const memory = memoryOf(house, project);
  const note = await memory.add(fact);
  await memory.capture("twin", [fact, "Marguerite it is.", "Add a test for the parser", "The test is in place."]);
  await memory.capture("other", [
    "Where is it?",
    "The staging database is on port 5433.",
    "And CI?",
    "CI has no database.",
  ]);
  await house.send(await house.open("demo", { workspaceRoot: project }), `${question}\n/say That port is closed.`);

  const { forgotten, repeats, notice } = await memory.forget([note.id]);
  expect([contents(forgotten), notice]).toEqual([[fact, fact], null]);
  expect(contents(repeats).sort()).toEqual([
    "Marguerite it is.",
    "That port is closed.",
    "The staging database is on port 5433.",
  ]);
  await memory.forget(repeats.map(({ id }) => id));
  expect(await given(house, project)).not.toMatch(/5433|Marguerite/);
});

test("with `repeats` they go at once, in Chinese too, and the fact can be told afresh", async () => {
  const memory = memoryOf(house, "中文");
  const said = ["我们的部署口令是橘色猎鹰", "好的，口令是橘色猎鹰。", "今天先写文档", "文档已经写好了。"];
  const { id } = await memory.capture("one", said);
  const reply = await memory.forget([`${id}:0`], { repeats: true });
  expect([contents(reply.forgotten), reply.repeats]).toEqual([said.slice(0, 2), []]);
  await memory.capture("one", said);
  expect(await memory.recall("口令")).toEqual([]);
  await memory.add(said[0]);
  expect(contents(await memory.recall("口令"))).toEqual([said[0]]);
});

test.each(["forgotten", "purged"])("a turn that was %s does not come back through a fork", async (fate) => {
  const [project, elsewhere] = [folder(), folder()];
  const source = await tell(house, project);
  const fork = async (body) => (await house.call("POST", `${source}/fork`, body)).value.id;
  const [near] = [await fork({}), await fork({ config: { cwd: elsewhere } })];
  await house.send(`/sessions/${near}`, "/say The fork mentions walruses.");
  expect(await given(house, elsewhere)).not.toContain("5433");

  const memory = memoryOf(house, project);
  if (fate === "purged") await house.call("DELETE", `${source}?purge=true`);
  else await memory.forget([`${idOf(source)}:0`]);
  expect(await memory.recall("Marguerite")).toEqual([]);
  expect(await memory.search("Marguerite")).toEqual([]);
  expect(JSON.stringify((await memory.get(`/memory/sessions/${near}`)).value)).not.toContain("5433");
  expect((await memory.recall("walruses"))[0].sessionId).toBe(near);
});

test("a block that an agent quoted does not keep a forgotten memory within reach", async () => {
  const project = folder();
  const memory = memoryOf(house, project);
  const note = await memory.add(fact);
  const block = await memory.block(question);
  const session = await house.open("demo", { workspaceRoot: project });
  await house.send(session, question);
  const captured = await memory.capture("one", [
    { role: "assistant", content: "", toolCalls: [{ tool: "recall", output: block }] },
  ]);
  await memory.forget([note.id]);
  expect(await memory.search("Marguerite")).toEqual([]);
  for (const id of [idOf(session), captured.id]) {
    expect(JSON.stringify((await memory.get(`/memory/sessions/${id}`)).value.turns)).not.toContain("Marguerite");
  }
});

test("another project can neither read nor forget a memory, and a bad id forgets nothing", async () => {
  const [ours, theirs] = [memoryOf(house, "ours"), memoryOf(house, "theirs")];
  const note = await ours.add(fact);
  expect((await theirs.get(`/memory/sessions/${note.sessionId}`)).status).toBe(404);
  expect(await theirs.search("Marguerite")).toEqual([]);
  await expect(theirs.forget([note.id])).rejects.toThrow(/404.*has no memory/);
  await expect(ours.forget([note.id, "nonsense"])).rejects.toThrow(/has no memory nonsense/);
  expect((await ours.list()).results).toEqual([note]);
});
