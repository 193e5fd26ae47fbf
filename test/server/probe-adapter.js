// An adapter from outside the repository, which answers with what the house handed it.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

let started = 0;
let alive = 0;
let checks = 0;
let endStalledCheck;

export default {
  capabilities: { resume: true, streaming: false },
  async unavailable({ needs, stallFile }) {
    if (stallFile && existsSync(stallFile) && ++checks === 2)
      await new Promise((resolve) => (endStalledCheck = resolve));
    return needs && !existsSync(needs) ? `Create ${needs}.` : null;
  },
  startupPaths: (_config, { cwd }) => [join(cwd, "rules")],
  async createSession({ config, launch, state, saveState, signal, exited }) {
    if (config.hangAtStart) await sleep(60_000, undefined, { signal });
    const transcript = join(launch.cwd, "transcript");
    if (state && !existsSync(transcript)) throw Object.assign(new Error("gone"), { name: "CannotResume" });
    const rulesFile = join(launch.cwd, "rules", "main.md");
    const rules = existsSync(rulesFile) ? readFileSync(rulesFile, "utf8") : null;
    const agent = ++started;
    alive++;
    saveState(`state of agent ${agent}`);
    if (config.startLog) writeFileSync(config.startLog, `${agent}`);
    let background = false;
    return {
      async send(content, run) {
        // As an adapter that wraps its run would.
        const { emit, signal } = { ...run };
        writeFileSync(transcript, "");
        endStalledCheck?.();
        if (content === "wait") await sleep(60_000, undefined, { signal });
        if (content === "ignore the abort") await new Promise(() => emit({ type: "text", text: "Stuck" }));
        if (content === "say nothing") return;
        if (content === "flood") {
          while (!signal.aborted) emit({ type: "text", text: "x".repeat(2 ** 20) });
          return;
        }
        if (content === "flood of calls") {
          const input = { files: ["x".repeat(2 ** 20)] };
          for (let id = 0; id < 70; id++) emit({ type: "tool-update", id: `${id}`, input });
          return;
        }
        if (content.endsWith("Ready.")) {
          emit({ type: "text", text: "Ready." });
          if (config.waitInPrelude) await sleep(60_000, undefined, { signal });
          return { tokens: { input: 5, output: 1 } };
        }
        if (content === "exit") setImmediate(exited);
        background ||= content === "background";
        const { cwd, env } = launch;
        const report = { content, agent, alive, state, cwd, env, rules, model: config.model };
        // One character a chunk, so that every secret in it is split.
        for (const text of JSON.stringify(report)) emit({ type: "text", text });
      },
      hasBackgroundWork: () => background,
      close: () => (config.hangAtClose ? new Promise(() => {}) : void alive--),
    };
  },
};
