import { expect, test } from "vitest";
import { gateway as acpGateway } from "../support/acp-script.ts";
import { claudeGateway } from "../support/claude-code.ts";
import { answerOf } from "../support/house.ts";
import { startClaude } from "./setup.ts";

test.each([
  ["one that reads the record", { adapter: "demo" }],
  ["one with a state of its own", acpGateway({})],
])("a conversation stays whole when its gateway's adapter is changed to %s, and back", async (_, other) => {
  let { model, house, session } = await startClaude({ spare: false });
  answerOf(await house.send(session, "first words"));
  house = await house.restart("SIGTERM", { gateways: { claude: other } });
  answerOf(await house.send(session, "second words"));
  house = await house.restart("SIGTERM", { gateways: { claude: await claudeGateway(model, { spare: false }) } });
  answerOf(await house.send(session, "third words"));
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/first words.*second words.*third words/);
});
