// The agent as `sumeru/builtin`: by itself, and as an adapter with further tools.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createAgent, defineTool, z } from "../../dist/builtin.js";
import { builtinGateway } from "../support/builtin.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { basePath, scratch, startHouse, valuesOf } from "../support/house.ts";
import { callsOf, plant } from "./agent.ts";

const model = await startFakeModel();
afterAll(model.close);
const agentWith = (options) =>
  createAgent({
    ...builtinGateway(model).config,
    cwd: scratch(),
    env: { HOME: scratch(), PATH: basePath },
    ...options,
  });
const repeat = defineTool({
  name: "repeat",
  description: "Repeats a text",
  input: z.object({ text: z.string(), times: z.int() }),
  asks: false,
  run: ({ text, times }) => text.repeat(times),
});

test("it runs a further tool, streams, and goes on from another agent's turns", async () => {
  const agent = agentWith({ tools: [repeat] });
  const types = [];
  const message = script({ think: "Hm.", call: { name: "repeat", input: { text: "ab", times: 2 } } }, "Done.");
  expect(await agent.send(message, { onEvent: ({ type }) => types.push(type) })).toBe("Done.");
  expect(types).toEqual(["reasoning", "tool-start", "tool-update", "turn-end", "text", "turn-end"]);

  await agentWith({ turns: JSON.parse(JSON.stringify(agent.turns)) }).send("And now?");
  expect(model.requests.at(-1).messages.map(({ text }) => text)).toEqual([message, "", "abab", "Done.", "And now?"]);
});

test("a further tool's output is bounded, and what it throws goes to the model", async () => {
  const agent = agentWith({ tools: [repeat] });
  await agent.send(script({ call: [1e6, -1].map((times) => ({ name: "repeat", input: { text: "ab", times } })) }));
  const [long, thrown] = agent.turns[1].toolCalls;
  expect(long.output).toMatch(/^(ab){12800}\n\[Output cut at 50 KB/);
  expect(thrown).toMatchObject({ isError: true, output: expect.stringContaining("Invalid count") });
});

test("a command runs only if allow says so", async () => {
  const cwd = scratch();
  await agentWith({ cwd }).send(script({ run: "touch made" }));
  expect(existsSync(join(cwd, "made"))).toBe(false);
  await agentWith({ cwd, allow: ({ tool }) => tool === "bash" }).send(script({ run: "touch made" }));
  expect(existsSync(join(cwd, "made"))).toBe(true);
});

test("a signal ends a message, and the agent goes on", async () => {
  const agent = agentWith();
  const stop = new AbortController();
  const onEvent = () => stop.abort(new Error("Enough"));
  await expect(agent.send(script({ say: "Half", hang: true }), { signal: stop.signal, onEvent })).rejects.toThrow(
    "Enough",
  );
  expect(agent.turns[1]).toMatchObject({ content: "Half", partial: true });
  expect(await agent.send(script("On."))).toBe("On.");
});

test("a house takes it with further tools, which ask for permission by default", async () => {
  const source = `import { builtin, z } from "${new URL("../../dist/builtin.js", import.meta.url)}";
    export default builtin({ tools: [{ name: "time", description: "The time", input: z.object({}), run: () => "noon" }] });`;
  const gateway = { ...builtinGateway(model, { permissions: "allow" }), adapter: "./agent.mjs" };
  const house = await startHouse({ gateways: { own: gateway } }, { home: plant(scratch(), { "agent.mjs": source }) });
  const events = await house.send(await house.open("own"), script({ call: { name: "time", input: {} } }));
  expect(callsOf(events)).toMatchObject([{ output: "noon" }]);
  expect(valuesOf(events, "permission")).toMatchObject([{ tool: "time" }]);
});
