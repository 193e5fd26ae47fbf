// A house with the built-in agent on a fake model, for the tests in this folder.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { builtinGateway } from "../support/builtin.ts";
import { script, startFakeModel } from "../support/fake-model.ts";
import { answerOf, scratch, startHouse, valuesOf } from "../support/house.ts";

export function plant(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const callsOf = (events) => valuesOf(events, "turn").flatMap(({ toolCalls }) => toolCalls ?? []);

/** `configs` holds each gateway's own config, by name. The first is the default. */
export function useAgent(configs, env = {}) {
  const agent = {
    model: null,
    house: null,
    async open(files = {}, gateway = Object.keys(configs)[0], cwd = scratch()) {
      const session = await agent.house.open(gateway, { config: { cwd: plant(cwd, files) } });
      const send = (...steps) => agent.house.send(session, script(...steps));
      return {
        session,
        cwd,
        send,
        /** Has the model call one tool, and gives the recorded call with the permission requests that it led to. */
        async call(name, input) {
          const events = await send({ call: { name, input } }, "Done.");
          answerOf(events);
          return { ...callsOf(events)[0], asked: valuesOf(events, "permission").map((request) => request.input) };
        },
      };
    },
    lastRequest: () => agent.model.requests.at(-1),
  };
  beforeAll(async () => {
    agent.model = await startFakeModel();
    const gateways = Object.entries(configs).map(([name, config]) => [
      name,
      builtinGateway(agent.model, { permissions: "allow", ...config }),
    ]);
    agent.house = await startHouse({ gateways: Object.fromEntries(gateways) }, { env });
  });
  beforeEach(() => {
    agent.model.requests.length = 0;
    agent.model.respond = undefined;
  });
  afterAll(() => agent.model.close());
  return agent;
}
