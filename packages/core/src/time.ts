let latest = { ms: Number.NaN, text: "" };

/** As `toISOString`, which is slow, and is asked for the same millisecond many times over. */
export function isoTime(ms = Date.now()): string {
  if (ms !== latest.ms) latest = { ms, text: new Date(ms).toISOString() };
  return latest.text;
}
