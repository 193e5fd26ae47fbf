// Schemathesis makes requests from /openapi.json, sound and unsound, and holds each reply to that document.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { basePath, scratch, startHouse } from "../support/house.ts";
import { natsServer, startNats } from "../support/nats.ts";
import { pythonProgram } from "../support/programs.ts";
import { patience, scale, seed } from "./budget.ts";

const schemathesis = await pythonProgram("schemathesis==4.32.5", "python");
const checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance";
const isLong = scale > 1;
const idOf = (session) => session.split("/").at(-1);

/** Fills a house, and gives its values as real_values.py takes them. */
async function realValues(house, folder) {
  const talk = "/think Let me look\n/tool 登录 redis\n/broken no\n/say The port is 5433.";
  const talked = async () => {
    const session = await house.open();
    await house.send(session, talk);
    return idOf(session);
  };
  const asking = async () => {
    const session = await house.open();
    const stream = await house.stream(session, "/ask rm x");
    const { value } = await stream.until("permission");
    await stream.close();
    return { id: [idOf(session)], requestId: [value.requestId] };
  };
  const [open, closed, doomed, moving] = await Promise.all([talked(), talked(), talked(), talked()]);
  await house.call("DELETE", `/sessions/${closed}`);
  const { events } = await house.get(`/sessions/${open}/log`);
  const note = (await house.call("POST", "/memory", { project: "app", content: "The port is 5433." })).value;
  const bundle = await house.request("POST", `/sessions/${closed}/export`);
  writeFileSync(join(folder, "bundle.tar.gz"), Buffer.from(await bundle.arrayBuffer()));
  const everywhere = {
    ...{
      name: ["demo"],
      gateway: ["demo"],
      id: [open],
      "If-None-Match": events.flatMap(({ value }) => (value.hash ? `"${value.hash}"` : [])),
      session: [open],
      runId: [events[0].runId],
      atTurn: [0, 1],
    },
    ...{ hash: events.flatMap(({ value }) => value.hash ?? []), file: ["index.html"], node: ["here"] },
    ...{ project: ["app"], q: ["登录", "port"], prompt: ["Which port?"], ids: [[note.id]], content: [talk] },
    ...{ "Last-Event-ID": ["0", "2"], after: ["0", "2"], method: ["keyword"], config: [null], workspaceRoot: [null] },
  };
  return [
    ["", everywhere],
    // Only a closed session's stream ends.
    ["/events$", { id: [closed] }],
    ["^DELETE", { id: [doomed] }],
    ["/move$", { id: [moving], "body.node": ["there"] }],
    ["/memory/sessions", { id: [note.sessionId] }],
    ["POST /gateways.*/permissions", await asking()],
    ["POST /sessions.*/permissions", await asking()],
    ["POST /nodes/.*/permissions", await asking()],
    ["POST /nodes/.*/gateways.*/permissions", await asking()],
  ];
}

async function fuzz(house, ...filters) {
  const cwd = scratch();
  writeFileSync(join(cwd, "real-values.json"), JSON.stringify(await realValues(house, cwd)));
  // A house without the thing that was asked for says so with 503.
  const config = `[checks.not_a_server_error]\nexpected-statuses = ["2xx", "3xx", "4xx", "503"]`;
  writeFileSync(join(cwd, "schemathesis.toml"), config);
  const options = [
    ...["--checks", checks, "--seed", `${seed}`, "--max-examples", `${6 * scale}`, "--no-shrink"],
    ...["--phases", isLong ? "coverage,fuzzing" : "fuzzing", "--suppress-health-check", "all"],
    ...["--generation-database", "none", "--warnings", "off", "--max-redirects", "1", ...filters],
  ];
  const hooks = fileURLToPath(new URL("real_values.py", import.meta.url));
  const { exitCode, all } = await execa(
    schemathesis,
    ["-m", "schemathesis.cli", "run", `${house.url}/openapi.json`, "-u", house.url, ...options],
    {
      cwd,
      env: { HOME: cwd, PATH: basePath, SCHEMATHESIS_HOOKS: hooks, FUZZ_SEED: `${seed}`, PYTHONDONTWRITEBYTECODE: "1" },
      extendEnv: false,
      reject: false,
      all: true,
    },
  );
  expect(
    exitCode,
    `${all}\n${
      house
        .log()
        .match(/.*request failed.*/g)
        ?.join("\n") ?? ""
    }`,
  ).toBe(0);

  const replies = readFileSync(join(cwd, "statuses.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  const reached = new Set(replies.flatMap(([operation, status]) => (status < 400 ? operation : [])));
  console.log(`${replies.length} requests reached ${reached.size} operations`);
  expect([...new Set(replies.map(([operation]) => operation))].filter((one) => !reached.has(one))).toEqual([]);
  expect((await house.call("POST", "/verify")).value).toMatchObject({ ok: true, faults: [] });
}

const config = () => ({
  workspaceRoot: scratch(),
  gateways: { demo: { adapter: "demo", config: { permissionTimeoutMs: patience.timeout } } },
});

test("a model's name matches the pattern that the document gives for it", async () => {
  const { paths } = await (await startHouse()).call("GET", "/openapi.json");
  const { schema } = paths["/gateways/{name}/sessions"].post.requestBody.content["application/json"];
  expect("sonnet").toMatch(new RegExp(schema.properties.config.properties.model.pattern, "u"));
});

test.skipIf(!schemathesis)("no request gets a 500, or a reply outside its schema", patience, async () => {
  await fuzz(await startHouse(config()), "--exclude-path-regex", "^/(nodes|fleet)/|/move$");
});

test.skipIf(!schemathesis || !natsServer || !isLong)("nor does one to a fleet's routes", patience, async () => {
  const nats = await startNats();
  const [house, other] = await Promise.all(["here", "there"].map((name) => nats.node(name, { config: config() })));
  onTestFinished(() => Promise.all([house.stop(), other.stop()]).then(nats.stop));
  await fuzz(house, "--include-path-regex", "^/(nodes|fleet)|/move$|^/sessions$");
});
