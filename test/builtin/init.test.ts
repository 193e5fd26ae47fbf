import { once } from "node:events";
import { createServer } from "node:http";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { defaultAnswer, startFakeModel } from "../support/fake-model.ts";
import { answerOf, scratch, startHouse, sumeru } from "../support/house.ts";

const init = (args, env) =>
  execa(process.execPath, [sumeru, "init", "-o", "-", ...args], {
    env: { HOME: scratch(), PATH: scratch(), ...env },
    extendEnv: false,
    reject: false,
  });
const gatewaysOf = ({ stdout }) => parse(stdout).gateways;

test("a provider is offered for its key, which stays out of the file", async () => {
  const result = await init([], { DEEPSEEK_API_KEY: "the-key-itself", OPENROUTER_API_KEY: "" });
  expect(Object.keys(gatewaysOf(result))).toEqual(["deepseek", "demo"]);
  expect(gatewaysOf(result).deepseek).toMatchObject({ adapter: "builtin", config: { apiKeyEnv: "DEEPSEEK_API_KEY" } });
  expect(result.stdout).not.toContain("the-key-itself");
});

test("a key that is meant for another endpoint is not offered to OpenAI", async () => {
  const env = { OPENAI_API_KEY: "key" };
  expect(gatewaysOf(await init([], env))).toHaveProperty("openai");
  expect(gatewaysOf(await init([], { ...env, OPENAI_BASE_URL: "http://localhost:1/v1" }))).not.toHaveProperty("openai");
});

test("a given endpoint makes a house that answers", async () => {
  const model = await startFakeModel();
  onTestFinished(model.close);
  const house = await startHouse((await init(["--base-url", `${model.url}/v1`, "--model", "fake"])).stdout);
  expect(answerOf(await house.send(await house.open("builtin"), "Hello"))).toBe(defaultAnswer);
});

test("an endpoint's only model is taken, and of several one must be named", async () => {
  const data = [{ id: "small" }];
  const server = createServer((_request, response) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data })),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const args = ["--base-url", `http://127.0.0.1:${server.address().port}/v1`];
  expect(gatewaysOf(await init(args)).builtin.config.model).toBe("small");
  data.push({ id: "large" });
  expect(await init(args)).toMatchObject({ failed: true, stderr: expect.stringMatching(/--model.*small, large/) });
});
