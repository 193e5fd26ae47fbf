import { fileURLToPath } from "node:url";
import { answerOf, startHouse } from "../support/house.ts";

export const probeAdapter = fileURLToPath(new URL("probe-adapter.js", import.meta.url));

/** A house with the gateways `probe` and `demo`. `ask` gives the probe's report of a message. */
export async function probeHouse(config = {}, options = {}, top = {}) {
  const gateways = { probe: { adapter: probeAdapter, config: { spare: false, ...config } }, demo: { adapter: "demo" } };
  return startHouse({ gateways, ...top }, options);
}

export const ask = async (house, session, content = "hello") =>
  JSON.parse(answerOf(await house.send(session, content)));
