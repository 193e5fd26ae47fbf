import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, startHouse } from "../support/house.ts";

const scrape = async (house) => (await (await house.request("GET", "/metrics")).text()).split("\n");

test("/metrics counts runs, errors, latency and processes, behind the token", async () => {
  const config = { auth: { token: "a-token" }, gateways: { demo: { adapter: "demo" }, 'a"演': { adapter: "hermes" } } };
  const house = await startHouse(config, { headers: { authorization: "Bearer a-token" } });
  expect((await fetch(`${house.url}/metrics`)).status).toBe(401);
  expect(await scrape(house)).toContain('sumeru_runs_total{gateway="demo",outcome="done"} 0');

  const session = await house.open();
  await house.send(session, "/sleep 150\n/say ok");
  await house.send(session, "/fail no");
  await (await house.stream(await house.open(), "/tool x\n/sleep 60000")).until("tool");
  await expect
    .poll(() => scrape(house))
    .toEqual(
      expect.arrayContaining([
        'sumeru_runs_total{gateway="demo",outcome="done"} 1',
        'sumeru_runs_total{gateway="demo",outcome="error"} 1',
        'sumeru_run_errors_total{gateway="demo",error="adapter_error"} 1',
        'sumeru_run_duration_seconds_count{gateway="demo"} 2',
        'sumeru_sessions_open{gateway="demo"} 2',
        'sumeru_sessions_active{gateway="demo"} 1',
        'sumeru_processes{gateway="demo"} 2',
        'sumeru_gateway_ready{gateway="a\\"演"} 0',
      ]),
    );
  const sum = (await scrape(house)).find((line) => line.startsWith('sumeru_run_duration_seconds_sum{gateway="demo"}'));
  expect(Number(sum.split(" ")[1])).toBeGreaterThan(0.14);
});

test("/metrics adds up the tokens and cost that an agent reports", async () => {
  const home = scratch();
  writeFileSync(
    join(home, "agent.mjs"),
    `export default {
      capabilities: { resume: true, streaming: true },
      createSession: async () => ({
        close: async () => {},
        async send(_, run) {
          run.emit({ type: "text", text: "ok" });
          run.emit({ type: "cost", usd: 0.25 });
          return { tokens: { input: 70, output: 5 } };
        },
      }),
    };`,
  );
  const house = await startHouse({ gateways: { paid: { adapter: "./agent.mjs" } } }, { home });
  const session = await house.open("paid");
  for (const content of ["one", "two"]) await house.send(session, content);
  await expect
    .poll(() => scrape(house))
    .toEqual(
      expect.arrayContaining([
        'sumeru_tokens_total{gateway="paid",direction="input"} 140',
        'sumeru_tokens_total{gateway="paid",direction="output"} 10',
        'sumeru_cost_usd_total{gateway="paid"} 0.5',
      ]),
    );
});
