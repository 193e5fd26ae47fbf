import { inspect } from "node:util";

const shownOfEachKind = 3;
const faults = new Map();

export const say = (line) => console.log(`  ${line}`);

export function fault(kind, details) {
  faults.set(kind, (faults.get(kind) ?? 0) + 1);
  const text = typeof details === "string" ? details : inspect(details, { depth: 6, maxStringLength: 400 });
  if (faults.get(kind) <= shownOfEachKind) say(`FAULT: ${kind}: ${text}`);
}

export const faultCount = () => [...faults.values()].reduce((sum, count) => sum + count, 0);

/** Counts what happened, to show that a run with no fault was not an idle one. */
export class Tally extends Map {
  add(name, count = 1) {
    this.set(name, (this.get(name) ?? 0) + count);
  }

  toString() {
    return [...this].map(([name, count]) => `${count} ${name}`).join(", ");
  }

  say() {
    for (const [name, count] of [...this].sort()) say(`${count.toLocaleString("en").padStart(9)} ${name}`);
  }
}
