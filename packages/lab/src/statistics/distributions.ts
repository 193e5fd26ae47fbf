const logFactorials = [0];

function logFactorial(n: number): number {
  for (let i = logFactorials.length; i <= n; i++) logFactorials.push((logFactorials[i - 1] ?? 0) + Math.log(i));
  return logFactorials[n] ?? 0;
}

export function logChoose(n: number, k: number): number {
  return k < 0 || k > n ? Number.NEGATIVE_INFINITY : logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/** The chance of exactly `k` successes in `n` tries. */
export function binomial(k: number, n: number, p: number): number {
  const logPower = (base: number, exponent: number): number => (exponent === 0 ? 0 : exponent * Math.log(base));
  return Math.exp(logChoose(n, k) + logPower(p, k) + logPower(1 - p, n - k));
}

/** The chance of `k` or more. As a function of `p`, it is the distribution function of Beta(k, n − k + 1). */
export function atLeast(k: number, n: number, p: number): number {
  if (k <= 0 || p >= 1) return 1;
  if (k > n || p <= 0) return 0;
  // Summed away from the mean, the terms only shrink, and soon add nothing.
  if (k <= n * p) return 1 - atLeast(n - k + 1, n, 1 - p);
  let sum = 0;
  for (let i = k, term = binomial(k, n, p); i <= n && term > sum * 1e-17; i++) {
    sum += term;
    term *= ((n - i) / (i + 1)) * (p / (1 - p));
  }
  return sum;
}

/** Where a rising function reaches `target` between two bounds. */
export function solve(rising: (x: number) => number, target: number, low: number, high: number): number {
  const middle = (low + high) / 2;
  if (high - low < 1e-10) return middle;
  return rising(middle) < target ? solve(rising, target, middle, high) : solve(rising, target, low, middle);
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1);
  return middle.length === 0 ? null : sum(middle) / middle.length;
}
