import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { startHouse } from "../support/house.ts";
import { config, contents, fact, folder, given, memoryOf, question, tell } from "./setup.ts";

const subjects = [/car|vehicle/, /database/, /haiku/];
const car = "My car is parked behind the bakery";
const paraphrase = "Where did I leave the vehicle?";

/** A model that knows three subjects. As with some real ones, all its vectors lie close together. */
async function startEndpoint() {
  const endpoint = { requests: [], state: "up" };
  const server = createServer(async (request, response) => {
    const { input, model } = await json(request);
    if (endpoint.state === "stuck") return;
    if (endpoint.state === "down") return response.writeHead(500).end("out of order");
    endpoint.requests.push({ input, model, authorization: request.headers.authorization });
    const vectorOf = (text) => [2, ...subjects.map((it) => +it.test(text)), +!subjects.some((it) => it.test(text))];
    response.end(
      JSON.stringify({ data: input.map((text, index) => ({ index, embedding: vectorOf(text) })).reverse() }),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const embeddings = { baseUrl: `http://127.0.0.1:${server.address().port}/v1`, model: "tiny" };
  return Object.assign(endpoint, { embeddings, texts: () => endpoint.requests.flatMap(({ input }) => input) });
}

test.each(["vector", "hybrid"])("%s recall finds a paraphrase, and pays for each turn once", async (method) => {
  const endpoint = await startEndpoint();
  const memorySettings = { method, timeoutMs: 60_000, embeddings: { ...endpoint.embeddings, apiKeyEnv: "EMBED_KEY" } };
  let house = await startHouse({ ...config, memory: memorySettings }, { env: { EMBED_KEY: "dummy" } });
  const project = folder();
  await tell(house, project, "A private vehicle", "plain");
  await memoryOf(house, project).add(fact);
  const note = await memoryOf(house, project).add(car);
  expect(await memoryOf(house, project).recall(paraphrase, { method: "keyword" })).toEqual([]);
  expect(await memoryOf(house, project).block(paraphrase)).toContain(car);
  expect(await memoryOf(house, project).block("Write a haiku about autumn")).toBe("");

  house = await house.restart();
  const memory = memoryOf(house, project);
  expect((await memory.recall(paraphrase))[0].content).toBe(car);
  await memory.forget([note.id]);
  expect(contents(await memory.recall(paraphrase))).not.toContain(car);
  expect(endpoint.texts().filter((text) => [car, fact].includes(text))).toHaveLength(2);
  expect(endpoint.texts().join()).not.toContain("private");
  expect(endpoint.requests[0]).toMatchObject({ model: "tiny", authorization: "Bearer dummy" });
});

test.each(["down", "stuck"])("while the endpoint is %s, a message gets recall by keyword", async (state) => {
  const endpoint = Object.assign(await startEndpoint(), { state });
  const house = await startHouse({ ...config, memory: { method: "hybrid", embeddings: endpoint.embeddings } });
  const project = folder();
  const memory = memoryOf(house, project);
  await memory.add(fact);
  await memory.list();
  expect(await given(house, project)).toContain(fact);
  await expect.poll(house.log).toContain("by keyword alone");
  expect(house.log()).not.toContain("out of order");
  if (state === "down") await expect(memory.recall(question)).rejects.toThrow(/503.*answered 500.*out of order/);
});

test("a message does not wait for recall beyond timeoutMs", async () => {
  const house = await startHouse({ ...config, memory: { timeoutMs: 1 } });
  await house.send(await house.open("demo", { workspaceRoot: folder() }), question);
  await expect.poll(house.log).toMatch(/more than 1 ms.*recall failed/);
});

test.each([
  [{ method: "hybrid" }, /hybrid needs memory.embeddings/],
  [{ embeddings: { baseUrl: "localhost:11434", model: "m" } }, /http or https URL/],
  [{ everos: { apiKeyEnv: "UNSET_KEY" } }, /no variable of this name/],
  [{ everos: { userId: "小明" } }, /ASCII letters/],
  [{ everos: { ulr: "http://127.0.0.1:1" } }, /url/],
  [true, /on a gateway/],
])("bad settings are named at the start: %j", async (memory, fault) => {
  await expect(startHouse({ ...config, memory })).rejects.toThrow(fault);
});
