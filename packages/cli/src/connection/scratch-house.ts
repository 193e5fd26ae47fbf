import { randomUUID } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SumeruClient } from "@sumeru/client";
import { createLogger, loadConfig, serve, YamlFile } from "@sumeru/server";
import { adapters } from "../adapters.ts";
import { removeOnExit } from "../remove-on-exit.ts";
import { version } from "../version.ts";
import { nodeTransport } from "./node-transport.ts";

/** Lends `work` an empty house that only it can call, and leaves nothing behind. */
export async function withScratchHouse(work: (client: SumeruClient) => Promise<void>): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "sumeru-"));
  removeOnExit(dataDir);
  const token = randomUUID();
  const file = new YamlFile("", JSON.stringify({ auth: { token }, gateways: { demo: { adapter: "demo" } } }));
  const config = await loadConfig(file, adapters, {});
  const logger = createLogger("silent");
  const { url, stop } = await serve({ host: "127.0.0.1", port: 0, version, config, logger, dataDir });
  await work(new SumeruClient({ url, token, transport: nodeTransport })).finally(stop);
}
