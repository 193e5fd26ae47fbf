import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Launch, messageOf } from "@sumeru/core";
import type { GatewayConfig } from "@sumeru/server";
import { duration } from "../terminal/format.ts";
import type { Finding } from "./checks.ts";

/** Starts each agent and ends it again. None gets a message, so no model is called. */
export async function checkAgents(gateways: GatewayConfig[]): Promise<Finding[]> {
  const scratch = mkdtempSync(join(tmpdir(), "sumeru-"));
  // Agents have process groups of their own, which Ctrl-C does not reach.
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort(new Error("The check was interrupted."));
  process.once("SIGINT", interrupt);
  const findings = await Promise.all(
    gateways.map((gateway) => {
      const cwd = gateway.settings.cwd ?? scratch;
      const launch = { cwd, env: { ...gateway.env, PWD: cwd }, wrapper: [], ledger: join(scratch, "processes") };
      return checkAgent(gateway, launch, interrupted.signal);
    }),
  );
  process.off("SIGINT", interrupt);
  rmSync(scratch, { recursive: true, force: true });
  const noneWorks = findings.every(({ level }) => level !== "ok");
  return noneWorks ? findings.map((finding) => ({ ...finding, level: "problem" })) : findings;
}

async function checkAgent(gateway: GatewayConfig, launch: Launch, interrupted: AbortSignal): Promise<Finding> {
  const { name, adapterName, adapter, config, settings } = gateway;
  const finding = (level: Finding["level"], message: string): Finding => ({
    subject: `gateway ${name}`,
    level,
    message,
  });
  const start = new AbortController();
  interrupted.addEventListener("abort", () => start.abort(interrupted.reason));
  const slow = `It did not start within ${duration(settings.startTimeoutMs)}. Run its command by hand to see why.`;
  const timer = setTimeout(() => start.abort(new Error(slow)), settings.startTimeoutMs);
  try {
    // Like the shipped config, a file may list agents that this machine lacks.
    const reason = await adapter.unavailable?.(config, launch);
    if (reason) return finding("warning", reason);
    const unrecorded = {
      state: null,
      saveState() {},
      getTurns: () => [],
      async recorded() {},
      startRun() {},
      exited() {},
    };
    const agent = await adapter.createSession({ config, launch, signal: start.signal, ...unrecorded });
    await agent.close();
    return finding("ok", `the ${adapterName} agent starts`);
  } catch (error) {
    return finding("problem", messageOf(start.signal.reason ?? error));
  } finally {
    clearTimeout(timer);
  }
}
