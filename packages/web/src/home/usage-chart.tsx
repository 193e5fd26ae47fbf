import type { Reply } from "@sumeru/client";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { amount, cost, utcDay } from "../app/format.ts";
import { words } from "../app/language.ts";
import { useLoaded } from "../app/use-loaded.ts";
import { Figures } from "../parts/figures.tsx";

const days = 30;
/** Gateways past this many share the last colour. */
const colours = 6;

const t = words({
  en: { title: "Usage", span: `Last ${days} days, in UTC`, tokens: "Tokens", cost: "Cost", runs: "Runs" },
  zh: { title: "用量", span: `最近 ${days} 天（UTC）`, tokens: "Token", cost: "费用", runs: "运行次数" },
});

type Usage = Reply<"usage">;

const measures = {
  tokens: { of: ({ tokens }: Usage[number]) => tokens.input + tokens.output, show: amount },
  cost: { of: ({ costUsd }: Usage[number]) => costUsd ?? 0, show: cost },
  runs: { of: ({ runs }: Usage[number]) => runs, show: amount },
};
type Measure = keyof typeof measures;
const measureNames = Object.keys(measures) as Measure[];

const sum = (rows: Usage, measure: Measure): number => rows.reduce((all, row) => all + measures[measure].of(row), 0);

/** A column for each day, stacked by gateway. Pointing at a day shows its figures in place of the totals. */
export function UsageChart(): JSX.Element {
  const { value: usage = [] } = useLoaded((house, signal) => house.usage({ days, signal }), [], 10_000);
  const [chosen, choose] = useState<Measure>();
  const [pointed, point] = useState<string>();
  // Some agents report no tokens.
  const measure = chosen ?? (usage.length > 0 && sum(usage, "tokens") === 0 ? "runs" : "tokens");
  const { of, show } = measures[measure];
  const columns = Array.from({ length: days }, (_, at) => {
    const day = new Date(Date.now() - (days - 1 - at) * 86_400_000).toISOString().slice(0, 10);
    const rows = usage.filter((row) => row.day === day);
    return { day, rows, height: sum(rows, measure) };
  });
  const tallest = Math.max(...columns.map(({ height }) => height));
  const gateways = [...new Set(usage.map(({ gateway }) => gateway))].sort();
  const series = (gateway: string): number => Math.min(gateways.indexOf(gateway), colours - 1);
  const counted = usage.filter(({ day }) => !pointed || day === pointed);
  const described = columns
    .filter(({ height }) => height > 0)
    .map(({ day, height }) => `${utcDay(day)}: ${show(height)}`);

  return (
    <section aria-label={t.title}>
      <div class="section-title">
        <h2>{t.title}</h2>
        <span class="muted">{pointed ? utcDay(pointed) : t.span}</span>
      </div>
      <div class="card usage">
        <Figures figures={measureNames.map((name) => [t[name], measures[name].show(sum(counted, name))])} />
        <div class="segments">
          {measureNames.map((name) => (
            <button key={name} type="button" aria-pressed={name === measure} onClick={() => choose(name)}>
              {t[name]}
            </button>
          ))}
        </div>
        <div
          class="chart"
          role="img"
          aria-label={[t[measure], ...described].join("; ")}
          onPointerLeave={() => point(undefined)}
        >
          <span class="chart-top">{tallest > 0 && show(tallest)}</span>
          {columns.map(({ day, rows }, at) => (
            <div key={day} class="column" onPointerEnter={() => point(day)}>
              {rows
                .filter((row) => of(row) > 0)
                .map((row) => (
                  <i
                    key={row.gateway}
                    data-series={series(row.gateway)}
                    style={{ height: `${(of(row) / tallest) * 100}%` }}
                  />
                ))}
              {(days - 2 - at) % 7 === 0 && at > 0 && <span class="chart-day">{utcDay(day)}</span>}
            </div>
          ))}
        </div>
        <ul class="legend">
          {gateways.map((name) => (
            <li key={name}>
              <i data-series={series(name)} /> {name}
              <span class="muted">
                {show(
                  sum(
                    counted.filter(({ gateway }) => gateway === name),
                    measure,
                  ),
                )}
              </span>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
