// Starts the built program, and talks to it as any HTTP client would.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { createParser } from "eventsource-parser";
import { execa } from "execa";
import { stringify } from "yaml";

export const sumeru = fileURLToPath(new URL("../../dist/sumeru.js", import.meta.url));
export const basePath = `${dirname(process.execPath)}:/usr/bin:/bin`;

const folders = [];
const running = new Set();

export function scratch() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), "sumeru-"))));
  return folders.at(-1);
}

/** Stops every house and removes every scratch folder. Vitest calls it after each test file. */
export async function cleanUp() {
  await Promise.all([...running].map((house) => house.stop()));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

/**
 * A house on a free port, with a scratch HOME and none of this process's environment.
 * `config` is sumeru.yaml, as an object or as text.
 */
export async function startHouse(config = { gateways: { demo: { adapter: "demo" } } }, options = {}) {
  const { home = scratch(), dataDir = join(home, "data"), env = {}, args = [], port = 0, wrapper = [] } = options;
  const file = join(home, "sumeru.yaml");
  writeFileSync(file, typeof config === "string" ? config : stringify(config));
  const [program, ...argv] = [...wrapper, process.execPath, sumeru, "start", "-c", file, "-p", `${port}`];
  const child = execa(program, [...argv, "--data-dir", dataDir, ...args], {
    cwd: home,
    env: { HOME: home, PATH: basePath, ...env },
    extendEnv: false,
    reject: false,
    buffer: false,
    forceKillAfterDelay: 20_000,
  });
  let stdout = "";
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  const url = await new Promise((resolve, reject) => {
    child.stdout.setEncoding("utf8").on("data", (text) => {
      stdout += text;
      const match = /Listening on (\S+)\n/.exec(stdout);
      if (match) resolve(match[1]);
    });
    void child.then(({ exitCode }) => reject(Object.assign(new Error(stderr), { exitCode })));
  });

  const request = (method, path, body, headers = {}) =>
    fetch(url + path, {
      method,
      headers: { "content-type": "application/json", ...options.headers, ...headers },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
    });
  const house = {
    url,
    home,
    dataDir,
    pid: child.pid,
    stdout: () => stdout,
    log: () => stderr,
    request,
    /** The reply's status and headers, with its envelope's `type` and `value`. */
    async call(...call) {
      const response = await request(...call);
      const text = await response.text();
      return { status: response.status, headers: response.headers, ...(text && JSON.parse(text)) };
    },
    get: async (path) => (await house.call("GET", path)).value,
    /** Opens a session, and gives its path. */
    async open(gateway = "demo", body) {
      const { status, value } = await house.call("POST", `/gateways/${gateway}/sessions`, body);
      if (status !== 201) throw new Error(`${status} ${JSON.stringify(value)}`);
      return `/gateways/${gateway}/sessions/${value.id}`;
    },
    stream: async (session, content, { headers, ...body } = {}) =>
      eventStream(await request("POST", `${session}/messages`, { content, ...body }, headers)),
    /** Sends a message, and gives all the events of its run. */
    send: async (...message) => (await house.stream(...message)).all(),
    resume: async (session, id) =>
      eventStream(await request("POST", `${session}/messages`, undefined, { "last-event-id": `${id}` })),
    follow: async (session, id) =>
      eventStream(await request("GET", `${session}/events`, undefined, id ? { "last-event-id": `${id}` } : {})),
    turns: async (session) => (await house.get(`${session}/messages`)).turns,
    async stop(signal = "SIGTERM") {
      running.delete(house);
      child.kill(signal);
      return (await child).exitCode;
    },
    /** A new house on the same data and port. */
    async restart(signal, newConfig = config) {
      await house.stop(signal);
      return startHouse(newConfig, { ...options, home, dataDir, port: new URL(url).port });
    },
  };
  running.add(house);
  return house;
}

/** Reads an SSE reply only as far as it is asked to. `seen` holds `{event, id, runId, type, value}` for each event. */
export async function eventStream(response) {
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  const seen = [];
  let next = 0;
  const parser = createParser({
    onEvent: ({ event, id, data }) => seen.push({ event, id: id && Number(id), ...JSON.parse(data) }),
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const read = async () => {
    const { done, value } = await reader.read();
    if (!done) parser.feed(value);
    return !done;
  };
  return {
    seen,
    headers: response.headers,
    /** The next event with this name, or that passes this test. */
    async until(wanted) {
      do {
        while (next < seen.length) {
          const event = seen[next++];
          if (typeof wanted === "string" ? event.event === wanted : wanted(event)) return event;
        }
      } while (await read());
      throw new Error(`The stream ended without ${wanted}: ${JSON.stringify(seen.slice(-3))}`);
    },
    async all() {
      while (await read());
      return seen;
    },
    close: () => reader.cancel(),
  };
}

/** The values of the events with this name. */
export const valuesOf = (events, name) => events.filter(({ event }) => event === name).map(({ value }) => value);

/** The last assistant turn's content. It throws unless the run is done. */
export function answerOf(events) {
  if (events.at(-1).event !== "done") throw new Error(`The run ended with ${JSON.stringify(events.at(-1))}`);
  return valuesOf(events, "turn").findLast(({ role }) => role === "assistant").content;
}
