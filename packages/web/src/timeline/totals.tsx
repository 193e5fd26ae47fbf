import type { JSX } from "preact";
import { amount, cost, duration } from "../app/format.ts";
import { words } from "../app/language.ts";
import { Bar, type Figure, Figures } from "../parts/figures.tsx";
import { type Accounts, activities, total } from "./accounts.ts";

const t = words({
  en: {
    time: "Working time",
    input: "Tokens read",
    output: "Tokens written",
    cost: "Cost",
    model: "Model",
    tools: "Tools",
    waiting: "Waiting for permission",
    toolColumns: ["Tool", "Calls", "Failed", "Time"],
  },
  zh: {
    time: "工作时长",
    input: "输入 token",
    output: "输出 token",
    cost: "费用",
    model: "模型",
    tools: "工具",
    waiting: "等待授权",
    toolColumns: ["工具", "调用", "失败", "耗时"],
  },
});

export function Totals({ accounts: { spent, tools, tokens, costUsd } }: { accounts: Accounts }): JSX.Element {
  const figures: Figure[] = [
    [t.time, duration(total(spent))],
    [t.input, tokens.input ? amount(tokens.input) : "–"],
    [t.output, tokens.output ? amount(tokens.output) : "–"],
    [t.cost, costUsd === null ? "–" : cost(costUsd)],
  ];
  const slowest = [...tools].sort(([, a], [, b]) => b.ms - a.ms || b.calls - a.calls).slice(0, 8);
  return (
    <div class="totals">
      <div class="card">
        <Figures figures={figures} />
        <Bar parts={spent} whole={total(spent)} />
        <ul class="legend">
          {activities.map((name) => (
            <li key={name}>
              <i data-series={name} /> {t[name]} <span class="muted">{duration(spent[name])}</span>
            </li>
          ))}
        </ul>
      </div>
      {slowest.length > 0 && (
        <div class="card">
          <table>
            <thead>
              <tr>
                {t.toolColumns.map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {slowest.map(([tool, { calls, failures, ms }]) => (
                <tr key={tool}>
                  <td>{tool.slice(0, 100)}</td>
                  <td>{calls}</td>
                  <td class={failures ? "failed" : "muted"}>{failures}</td>
                  <td>{duration(ms)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </div>
  );
}
