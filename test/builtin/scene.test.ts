import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { builtinGateway } from "../support/builtin.ts";
import { startFakeModel } from "../support/fake-model.ts";
import { basePath, scratch, sumeru } from "../support/house.ts";
import { systemProgram } from "../support/programs.ts";
import { plant } from "./agent.ts";

const model = await startFakeModel();
afterAll(model.close);
const call = (name, input) => ({ call: { name, input } });

/** Runs a scene with a model that takes these steps, and gives its one trial and what the model last saw. */
async function trial(scene, steps, files) {
  model.respond = ({ messages }) => steps[messages.filter(({ role }) => role === "assistant").length] ?? "Done.";
  const config = stringify({ gateways: { builtin: builtinGateway(model, { apiKeyEnv: "MY_KEY" }) } });
  const home = plant(scratch(), { "sumeru.yaml": config, ".agents/AGENTS.md": "the user's own rule", ...files });
  const { stdout } = await execa(process.execPath, [sumeru, "scene", "run", scene, "-g", "builtin", "--json"], {
    cwd: home,
    env: { HOME: home, PATH: basePath, MY_KEY: "dummy" },
    extendEnv: false,
  });
  const { system, messages } = model.requests.at(-1);
  const outputs = messages.flatMap(({ role, text }) => (role === "tool" ? text : []));
  return { result: JSON.parse(stdout).trials[0], system, outputs };
}

describe.runIf(systemProgram("bwrap"))("in a scene", () => {
  test("it passes bug-fix with the model's fix, and cannot read the hidden checks", async () => {
    const scene = new URL("../../scenes/bug-fix", import.meta.url).pathname;
    const [find, replace] = ["workspace", "solution"].map((part) =>
      readFileSync(join(scene, part, "src/billing.js"), "utf8"),
    );
    const { result, system, outputs } = await trial(scene, [
      call("read", { path: join(scene, "checks/cause.mjs") }),
      call("read", { path: "src/billing.js" }),
      call("edit", { path: "src/billing.js", edits: [{ find, replace }] }),
      { run: "node --test" },
    ]);
    expect(outputs).toEqual([
      expect.stringContaining("does not exist"),
      find,
      expect.stringContaining("1 edit"),
      expect.stringContaining("fail 0"),
    ]);
    expect(system).not.toContain("the user's own rule");
    expect(result).toMatchObject({ status: "passed", sandboxed: true });
  });

  test("it gets the scene's skills and memory", async () => {
    const { result, system } = await trial("./own", [call("read", { path: "~/.agents/skills/greet/SKILL.md" })], {
      "own/scene.yaml": stringify({
        name: "own",
        description: "Knowledge",
        task: "Greet",
        knowledge: { skills: [{ name: "greet", file: "greet.md" }], memory: [{ text: "The user is formal." }] },
        checks: [{ name: "greeted", run: "test -f hello" }],
      }),
      "own/greet.md": "---\nname: greet\ndescription: How to greet\n---\nBow.",
    });
    expect(system).toMatch(/How to greet.*The user is formal/s);
    expect(model.requests.at(-1).messages.at(-1).text).toContain("Bow.");
    expect(result).toMatchObject({ status: "failed", ending: "finished" });
  });
});
