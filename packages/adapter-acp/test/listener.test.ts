import { expect, test, vi } from "vitest";
import { dialectOf } from "../src/dialect.ts";
import { RunListener } from "../src/listener.ts";

test("the house is told how long Hermes waits for a permission", async () => {
  const askPermission = vi.fn(async () => "deny");
  const listener = new RunListener({ askPermission }, dialectOf("hermes-agent"));
  await listener.permission({ toolCall: { toolCallId: "1" }, options: [] });
  expect(askPermission).toHaveBeenCalledWith(expect.objectContaining({ limitMs: 60_000 }));
});
