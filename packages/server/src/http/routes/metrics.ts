import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Gateway } from "../../gateway/gateway.ts";
import type { House } from "../../house.ts";
import { reply } from "../exchange.ts";
import { type Route, route } from "../route.ts";

/** From a demo's instant answer to the default `sendTimeoutMs`. */
const runSeconds = [0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200];

/** Counts from now on. No label holds a session's id or text, so the series stay few and tell no secret. */
export function metricsRoute(house: House): Route {
  const registry = new Registry();
  countRuns(house, [registry]);
  watchLoad(house, [registry]);
  return route({
    method: "get",
    paths: ["/metrics"],
    summary: "Metrics for Prometheus",
    gives: ["text/plain"],
    handle: async ({ http }) => reply(http, 200, { "Content-Type": registry.contentType }, await registry.metrics()),
  });
}

function countRuns({ activity, gateways }: House, registers: Registry[]): void {
  const counter = (name: string, help: string, ...labels: string[]): Counter =>
    new Counter({ name, help, labelNames: ["gateway", ...labels], registers });
  const runs = counter("sumeru_runs_total", "Runs that have ended, by their closing event", "outcome");
  const errors = counter("sumeru_run_errors_total", "Runs that ended with an error, by its code", "error");
  const tokens = counter("sumeru_tokens_total", "Tokens of the runs that are done", "direction");
  const cost = counter("sumeru_cost_usd_total", "Cost of the runs that have ended, where the agent reports it");
  const latency = new Histogram({
    name: "sumeru_run_duration_seconds",
    help: "How long runs took",
    labelNames: ["gateway"],
    buckets: runSeconds,
    registers,
  });

  // `rate()` misses the first rise of a series that does not begin at zero.
  for (const { name: gateway } of gateways.all) {
    for (const outcome of ["done", "suspend", "error"]) runs.inc({ gateway, outcome }, 0);
    for (const direction of ["input", "output"]) tokens.inc({ gateway, direction }, 0);
    cost.inc({ gateway }, 0);
    latency.zero({ gateway });
  }

  activity.on("run-end", ({ gateway, closing, durationMs }) => {
    runs.inc({ gateway, outcome: closing.event });
    latency.observe({ gateway }, durationMs / 1000);
    if (closing.event === "error") errors.inc({ gateway, error: closing.value.error });
    add(cost, { gateway }, closing.value.costUsd);
    if (closing.event !== "done") return;
    add(tokens, { gateway, direction: "input" }, closing.value.tokens?.in);
    add(tokens, { gateway, direction: "output" }, closing.value.tokens?.out);
  });
}

/** A counter throws on a negative amount, and these come from the agent. */
function add(counter: Counter, labels: Record<string, string>, reported: number | null | undefined): void {
  if (reported && reported > 0) counter.inc(labels, reported);
}

function watchLoad({ gateways, store }: House, registers: Registry[]): void {
  const perGateway = (name: string, help: string, read: (gateway: Gateway) => number | Promise<number>): Gauge =>
    new Gauge({
      name,
      help,
      labelNames: ["gateway"],
      registers,
      async collect() {
        for (const gateway of gateways.all) this.set({ gateway: gateway.name }, await read(gateway));
      },
    });
  perGateway("sumeru_gateway_ready", "1 if it can take a session", async (one) => ((await one.unavailable()) ? 0 : 1));
  perGateway("sumeru_sessions_open", "Sessions that are not closed", ({ name }) => store.openSessionCount(name));
  perGateway("sumeru_sessions_active", "Sessions with a run at work or waiting", ({ working }) => working.size);
  perGateway("sumeru_processes", "Agents that are alive for a session", ({ pool }) => pool.taken);
  perGateway("sumeru_processes_max", "The gateway's maxProcesses", ({ pool }) => pool.size);

  // The library's default set would wake an idle server a hundred times a second, to time its event loop.
  const memory: Gauge = new Gauge({
    name: "process_resident_memory_bytes",
    help: "The server's resident memory, without its agents'",
    registers,
    collect: () => memory.set(process.memoryUsage.rss()),
  });
  const cpu: Counter = new Counter({
    name: "process_cpu_seconds_total",
    help: "The server's user and system time",
    registers,
    collect() {
      const { user, system } = process.cpuUsage();
      cpu.reset();
      cpu.inc((user + system) / 1e6);
    },
  });
  new Gauge({ name: "process_start_time_seconds", help: "When the server started", registers }).set(
    performance.timeOrigin / 1000,
  );
}
