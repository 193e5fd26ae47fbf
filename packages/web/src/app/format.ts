import { computed } from "@preact/signals";
import { ConnectionError } from "@sumeru/client";
import { messageOf } from "@sumeru/core";
import { locale, words } from "./language.ts";

const t = words({
  en: { now: "just now", away: "The house does not answer.", units: ["ms", "s", "min", "h"] },
  zh: { now: "刚刚", away: "连不上服务。", units: ["毫秒", "秒", "分", "小时"] },
});

/** A formatter takes far longer to make than to use. */
const formats = computed(() => ({
  amount: new Intl.NumberFormat(locale(), { notation: "compact", maximumFractionDigits: 1 }),
  moment: new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "medium" }),
  clock: new Intl.DateTimeFormat(locale(), { timeStyle: "short" }),
  date: new Intl.DateTimeFormat(locale(), { dateStyle: "medium" }),
  utcDay: new Intl.DateTimeFormat(locale(), { month: "short", day: "numeric", timeZone: "UTC" }),
  relative: new Intl.RelativeTimeFormat(locale(), { style: "narrow" }),
}));

export const amount = (value: number): string => formats.value.amount.format(value);
export const moment = (time: string): string => formats.value.moment.format(new Date(time));
export const clock = (time: string): string => formats.value.clock.format(new Date(time));
export const utcDay = (day: string): string => formats.value.utcDay.format(new Date(day));
export const cost = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
export const tokenPair = (input: number, output: number): string => `↑${amount(input)} ↓${amount(output)}`;

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  const { relative, date } = formats.value;
  if (minutes < 1) return t.now;
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 1440) return relative.format(-Math.floor(minutes / 60), "hour");
  return minutes < 14 * 1440 ? relative.format(-Math.floor(minutes / 1440), "day") : date.format(new Date(time));
}

export function duration(ms: number): string {
  const [milli, second, minute, hour] = t.units;
  const seconds = Math.round(ms / 1000);
  if (ms < 1000) return `${Math.round(ms)} ${milli}`;
  if (seconds < 60) return `${seconds < 10 ? (ms / 1000).toFixed(1) : seconds} ${second}`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} ${minute} ${seconds % 60} ${second}`;
  return `${Math.floor(seconds / 3600)} ${hour} ${Math.floor(seconds / 60) % 60} ${minute}`;
}

export const explain = (error: unknown): string =>
  error instanceof ConnectionError && error.transient ? t.away : messageOf(error);
