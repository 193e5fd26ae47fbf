import prettyBytes from "pretty-bytes";
import prettyMilliseconds from "pretty-ms";

export const size = (bytes: number): string => prettyBytes(bytes);
export const duration = (ms: number): string => prettyMilliseconds(ms);
export const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 1 ? 4 : 2)}`;

/** `toLocaleString` would load ICU's data, which takes longer than most commands. */
export const number = (value: number): string => `${value}`.replace(/\B(?=(\d{3})+$)/g, ",");
export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function ago(time: string): string {
  const ms = Date.now() - Date.parse(time);
  return ms < 1000 ? "now" : `${prettyMilliseconds(ms, { compact: true })} ago`;
}

/** As `2027-01-31 09:00:00`, in the local time zone. */
export function localTime(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}
