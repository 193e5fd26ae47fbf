import "./figures.css";
import type { JSX } from "preact";

export type Figure = [name: string, value: string];

export function Figures({ figures }: { figures: Figure[] }): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A bar of several series, each coloured by its name. */
export function Bar({ parts, whole }: { parts: Record<string, number>; whole: number }): JSX.Element {
  return (
    <span class="bar">
      {Object.entries(parts).map(
        ([series, value]) =>
          value > 0 && <i key={series} data-series={series} style={{ width: `${(value / whole) * 100}%` }} />,
      )}
    </span>
  );
}
