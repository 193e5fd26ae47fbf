import { SetupError } from "@sumeru/core";
import { checkExposure, loadConfig, YamlFile } from "@sumeru/server";
import { adapters } from "../adapters.ts";
import { configFile, dataDirectory, shippedConfig } from "../config-file.ts";
import { exitCodes } from "../exit-codes.ts";
import { checkAgents } from "../setup/check-agents.ts";
import { checkData, checkFleet, checkPort, type Finding } from "../setup/checks.ts";
import { stdout } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";
import { safe } from "../terminal/safe-text.ts";
import type { StartOptions } from "./start.ts";

export default async function doctor(options: StartOptions & { json?: boolean }): Promise<void> {
  const configFindings = await checkConfig(options);
  const { houseIsUp = false, ...port } = await checkPort(options.host, options.port);
  const findings = [...configFindings, port, await checkData(dataDirectory(options.dataDir), houseIsUp)];
  const ok = findings.every(({ level }) => level !== "problem");
  if (!ok) process.exitCode = exitCodes.failed;
  if (options.json) return stdout.json({ ok, findings });

  const { bold, green, yellow, red } = stdout.style;
  const marks = { ok: green("✓"), warning: yellow("!"), problem: red("✗") };
  for (const { subject, level, message } of findings) {
    stdout.line(`${marks[level]} ${bold(safe(subject))}: ${safe(message).replaceAll("\n", "\n  ")}`);
  }
}

async function checkConfig({ config: named, host }: StartOptions): Promise<Finding[]> {
  const subject = "config";
  const file = configFile(named);
  try {
    const config = await loadConfig(YamlFile.read(file), adapters, process.env);
    checkExposure(config.auth, host);
    const message = file === shippedConfig ? "the shipped defaults. `sumeru init` writes a file of your own." : file;
    return [
      { subject, level: "ok", message },
      ...(await withProgress("Starting each agent", () => checkAgents(config.gateways))),
      ...(config.fleet ? [await checkFleet(config.fleet)] : []),
    ];
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return [{ subject, level: "problem", message: error.message }];
  }
}
